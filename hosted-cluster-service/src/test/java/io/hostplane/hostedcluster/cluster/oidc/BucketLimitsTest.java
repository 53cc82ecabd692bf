package io.hostplane.hostedcluster.cluster.oidc;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.testing.AtOnce;
import io.hostplane.testing.Examples;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class BucketLimitsTest {
    @Test
    void requestsAtOnce() {
        BucketJobs jobs = new BucketJobs(() -> null, Duration.ofHours(1));
        jobs.setEventHandler(event -> {});
        AtomicInteger clusters = new AtomicInteger();
        try {
            AtOnce.assertLimit(8, task -> {
                HostedCluster cluster = Examples.cluster("clusters", "c" + clusters.incrementAndGet(), "{}");
                cluster.getMetadata().setUid(cluster.getMetadata().getName());
                jobs.reach(cluster, "published", bucket -> task.run());
            });
        } finally {
            jobs.stop();
        }
    }
}
