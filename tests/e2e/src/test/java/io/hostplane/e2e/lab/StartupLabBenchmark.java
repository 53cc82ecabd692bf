package io.hostplane.e2e.lab;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Figures;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Prints the figures of docs/development/performance.md. It judges nothing. */
@InLab
class StartupLabBenchmark {
    private static final int RUNS = 5;

    @Test
    void measure(Lab lab) {
        Figures figures = new Figures();
        for (String policy : List.of("SingleReplica", "HighlyAvailable")) {
            for (int run = 0; run < RUNS; run++) {
                HostedCluster cluster = lab.cluster("timed", lab.nodeIpv4(), "controllerAvailabilityPolicy: " + policy);
                figures.record(
                        policy + ": apply until Available, s", Figures.untilAvailable(lab.management(), cluster));
                ClusterHandle handle = new ClusterHandle(
                        lab.management(), cluster.getMetadata().getNamespace(), "timed");
                figures.record(
                        policy + ": container restarts until all are ready",
                        new ControlPlanePods(handle.awaitSettled()).restarts());
                figures.record(policy + ": deletion, s", Figures.seconds(handle::deleteAndAwait));
            }
        }
        figures.print();
    }
}
