package io.hostplane.hostedcluster.fleet;

import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.NodePool;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Set;

/** Finds the HostedCluster that an object belongs to. */
public final class Owners {
    private Owners() {}

    public static Set<ResourceID> ofPool(NodePool pool) {
        return pool.getSpec() == null
                ? Set.of()
                : Set.of(new ResourceID(
                        pool.getSpec().clusterName(), pool.getMetadata().getNamespace()));
    }

    /** Anyone can write the annotation that names a cluster, so it counts only in that cluster's control-plane namespace. */
    public static Set<ResourceID> inControlPlane(HasMetadata object) {
        return Metadata.annotation(object, Metadata.CLUSTER).stream()
                .map(key -> key.split("/", 2))
                .filter(parts -> parts.length == 2
                        && Names.controlPlaneNamespace(parts[0], parts[1])
                                .equals(object.getMetadata().getNamespace()))
                .map(parts -> new ResourceID(parts[1], parts[0]))
                .collect(toSet());
    }
}
