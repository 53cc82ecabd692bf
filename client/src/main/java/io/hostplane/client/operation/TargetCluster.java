package io.hostplane.client.operation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.value.Flavour;
import io.hostplane.client.ClientException;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.text.PlainText;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The Kubernetes cluster that a request acts on, as it was when the request began. */
record TargetCluster(Management management, Unstructured cluster) {

    /** Throws a {@link ClientException} for a cluster that would not answer a request. */
    static TargetCluster find(Management management, Management.Name name) {
        Unstructured cluster = management.cluster(name);
        String image = cluster.text("/spec/release/image");
        if (Flavour.ofImage(image) != Flavour.KUBERNETES) {
            throw new ClientException(
                    "HostedCluster %s is an OpenShift cluster (spec.release.image is %s). Its payload runs the control plane, so this command is for Kubernetes clusters alone. An OpenShift cluster is upgraded, and its encryption key rotated, by editing its spec."
                            .formatted(cluster.key(), PlainText.of(image)));
        }
        return new TargetCluster(management, requireNotDeleted(cluster));
    }

    /** Reads the cluster again. Throws a {@link ClientException} if it has been deleted or replaced. */
    Unstructured reread() {
        Unstructured now = management.cluster(new Management.Name(cluster.namespace(), cluster.name()));
        if (!now.text("/metadata/uid").equals(cluster.text("/metadata/uid"))) {
            throw new ClientException("HostedCluster %s was deleted, and made anew.".formatted(cluster.key()));
        }
        return requireNotDeleted(now);
    }

    /** Sets an annotation, or removes it if the value is null. Returns the cluster as written. */
    Unstructured annotate(String annotation, @Nullable String value) {
        return change(patch -> patch.withObject("/metadata/annotations").put(annotation, value));
    }

    /** Returns the cluster as written. */
    Unstructured change(Consumer<ObjectNode> changes) {
        return management.change(cluster, changes);
    }

    /** A protected cluster keeps running after a delete request, and still carries out operations. */
    private static Unstructured requireNotDeleted(Unstructured cluster) {
        if (cluster.isDeleted() && !cluster.isProtected()) {
            throw new ClientException("HostedCluster %s is being deleted.".formatted(cluster.key()));
        }
        return cluster;
    }
}
