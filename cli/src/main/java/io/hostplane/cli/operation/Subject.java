package io.hostplane.cli.operation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.value.Flavour;
import io.hostplane.cli.client.Management;
import io.hostplane.cli.client.Terminal;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.local.LocalException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The Kubernetes cluster that a command acts on, as it was when the command began. */
record Subject(Management management, Unstructured cluster) {

    /** Throws a {@link LocalException} for a cluster that would not answer a request. */
    static Subject find(Management management, String name) {
        Unstructured cluster = management.cluster(management.name(name));
        String image = cluster.text("/spec/release/image");
        if (Flavour.ofImage(image) != Flavour.KUBERNETES) {
            throw new LocalException(
                    "HostedCluster %s is an OpenShift cluster (spec.release.image is %s). Its payload runs the control plane, so this command is for Kubernetes clusters alone. An OpenShift cluster is upgraded, and its encryption key rotated, by editing its spec."
                            .formatted(cluster.key(), Terminal.plain(image)));
        }
        return new Subject(management, living(cluster));
    }

    /** As it is now. */
    Unstructured reread() {
        Unstructured now = management.cluster(new Management.Name(cluster.namespace(), cluster.name()));
        if (!now.text("/metadata/uid").equals(cluster.text("/metadata/uid"))) {
            throw new LocalException("HostedCluster %s was deleted, and made anew.".formatted(cluster.key()));
        }
        return living(now);
    }

    /** Null removes the annotation. Returns the cluster as written. */
    Unstructured annotate(String annotation, @Nullable String value) {
        return change(patch -> patch.withObject("/metadata/annotations").put(annotation, value));
    }

    /** Returns the cluster as written. */
    Unstructured change(Consumer<ObjectNode> changes) {
        return management.change(cluster, changes);
    }

    /** A protected cluster runs on after its deletion, and is looked after. */
    private static Unstructured living(Unstructured cluster) {
        if (cluster.isDeleted() && !cluster.isProtected()) {
            throw new LocalException("HostedCluster %s is being deleted.".formatted(cluster.key()));
        }
        return cluster;
    }
}
