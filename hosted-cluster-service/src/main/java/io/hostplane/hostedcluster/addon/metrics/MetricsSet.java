package io.hostplane.hostedcluster.addon.metrics;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.Monitoring;
import java.util.Optional;
import java.util.stream.Stream;

/** Which of an OpenShift control plane's metrics are collected. */
public enum MetricsSet {
    TELEMETRY("Telemetry"),
    SRE("SRE"),
    ALL("All");

    /** The ConfigMap that defines {@link #SRE}. It is in the service's namespace, and is copied beside each control plane. */
    public static final String SRE_CONFIG_MAP = "sre-metric-set";

    private final String spelling;

    MetricsSet(String spelling) {
        this.spelling = spelling;
    }

    /** Returns the set that the cluster chooses, or else the fleet's. */
    public static MetricsSet of(HostedCluster cluster, MetricsSet ofFleet) {
        return Optional.ofNullable(cluster.getSpec().monitoring())
                .map(Monitoring::metricsSet)
                .flatMap(name -> Stream.of(values())
                        .filter(set -> set.spelling.equals(name))
                        .findFirst())
                .orElse(ofFleet);
    }

    @Override
    public String toString() {
        return spelling;
    }
}
