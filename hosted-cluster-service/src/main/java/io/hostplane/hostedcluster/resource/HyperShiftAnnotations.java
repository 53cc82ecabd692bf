package io.hostplane.hostedcluster.resource;

import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import java.util.Optional;

/** Reads HyperShift's annotations of a HostedCluster, by their names without the prefix. */
public final class HyperShiftAnnotations {
    private HyperShiftAnnotations() {}

    /** A blank value counts as absent. */
    public static Optional<String> value(HostedCluster cluster, String name) {
        return Metadata.annotation(cluster, Metadata.GROUP + "/" + name).filter(value -> !value.isBlank());
    }

    /** HyperShift and OpenShift's operator honour some switches whatever their value. */
    public static boolean has(HostedCluster cluster, String name) {
        return Metadata.annotation(cluster, Metadata.GROUP + "/" + name).isPresent();
    }
}
