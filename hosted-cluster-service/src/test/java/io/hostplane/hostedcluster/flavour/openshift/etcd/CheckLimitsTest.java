package io.hostplane.hostedcluster.flavour.openshift.etcd;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.task.BackgroundTasks;
import io.hostplane.hostedcluster.Leading;
import io.hostplane.testing.AtOnce;
import io.hostplane.testing.Examples;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.IndexerResourceCache;
import java.lang.reflect.Proxy;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;

class CheckLimitsTest {
    private final Map<ResourceID, Runnable> tasks = new ConcurrentHashMap<>();

    @Test
    @SuppressWarnings("unchecked")
    void checksAtOnce() {
        EtcdProperties properties = new Binder(List.of()).bindOrCreate("hostplane.etcd", EtcdProperties.class);
        EtcdRecovery recovery = new EtcdRecovery(properties, new Leading(), null, null, Clock.systemUTC());
        BackgroundTasks<HostedCluster> checks =
                (BackgroundTasks<HostedCluster>) recovery.eventSources(null).get(0);
        checks.setEventHandler(event -> {});
        checks.start();
        try {
            AtOnce.assertLimit(8, task -> {
                HostedCluster cluster = Examples.cluster("clusters", "c" + tasks.size(), "{}");
                cluster.getMetadata().setUid(cluster.getMetadata().getName());
                tasks.put(ResourceID.fromResource(cluster), task);
                recovery.follow(cluster, checks, null, cache());
            });
        } finally {
            checks.stop();
        }
    }

    /** A check begins by looking its cluster up. That runs the task, and finds the cluster gone. */
    @SuppressWarnings("unchecked")
    private IndexerResourceCache<HostedCluster> cache() {
        return (IndexerResourceCache<HostedCluster>) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {IndexerResourceCache.class},
                (proxy, method, arguments) -> {
                    tasks.get((ResourceID) arguments[0]).run();
                    return Optional.empty();
                });
    }
}
