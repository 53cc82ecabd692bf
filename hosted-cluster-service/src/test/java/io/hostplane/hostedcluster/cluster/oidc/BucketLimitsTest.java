package io.hostplane.hostedcluster.cluster.oidc;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.hostedcluster.Leading;
import io.hostplane.testing.AtOnce;
import io.hostplane.testing.Examples;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;

class BucketLimitsTest {
    @Test
    void requestsAtOnce() {
        OidcProperties properties = new Binder(List.of()).bindOrCreate("hostplane.oidc", OidcProperties.class);
        OidcPublisher publisher = new OidcPublisher(properties, null, new Leading(), Clock.systemUTC());
        EventSource<?, HostedCluster> tasks = publisher.newEventSource();
        tasks.setEventHandler(event -> {});
        tasks.start();
        AtomicInteger clusters = new AtomicInteger();
        try {
            AtOnce.assertLimit(8, task -> {
                HostedCluster cluster = Examples.cluster("clusters", "c" + clusters.incrementAndGet(), "{}");
                cluster.getMetadata().setUid(cluster.getMetadata().getName());
                publisher.isDone(cluster, "published", task);
            });
        } finally {
            tasks.stop();
        }
    }
}
