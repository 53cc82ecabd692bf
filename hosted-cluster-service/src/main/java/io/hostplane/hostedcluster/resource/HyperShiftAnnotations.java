package io.hostplane.hostedcluster.resource;

import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import java.util.Optional;

/** Reads HyperShift's annotations of a HostedCluster, by their names without the prefix. */
public final class HyperShiftAnnotations {
    private HyperShiftAnnotations() {}

    /** Empty for a blank one too. */
    public static Optional<String> value(HostedCluster cluster, String name) {
        return Metadata.annotation(cluster, Metadata.GROUP + "/" + name).filter(value -> !value.isBlank());
    }

    /** For the switches that HyperShift and its payloads honour whatever their value. */
    public static boolean has(HostedCluster cluster, String name) {
        return Metadata.annotation(cluster, Metadata.GROUP + "/" + name).isPresent();
    }
}
