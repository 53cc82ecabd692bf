package io.hostplane.hostedcluster.addon.metrics;

import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.machine.AwsMachines;
import io.hostplane.common.Threads;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.fleet.Fleet;
import io.hostplane.hostedcluster.platform.aws.account.AwsAccount;
import io.hostplane.hostedcluster.platform.aws.account.AwsProperties;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Knows the virtual CPUs of pools' machines. EC2 is asked when a pool first has a type, and never by a scrape. */
@Component
@OnFleetMetrics
final class InstanceTypes implements AutoCloseable {
    /**
     * The virtual CPUs of one machine.
     *
     * @param error empty, or one of HyperShift's few reasons
     */
    record Cpus(int count, String error) {
        static Cpus unknown(String error) {
            return new Cpus(-1, error);
        }
    }

    private static final Logger LOG = LoggerFactory.getLogger(InstanceTypes.class);
    private static final Cpus UNANSWERED = Cpus.unknown("failed to call AWS");

    private final Optional<AwsAccount> aws;
    private final Duration retryInterval;
    private final Map<String, Cpus> byType = new ConcurrentHashMap<>();
    private final ScheduledExecutorService asker =
            Executors.newSingleThreadScheduledExecutor(Threads.daemons("instance-types"));

    InstanceTypes(Optional<AwsAccount> aws, AwsProperties properties, Fleet fleet) {
        this.aws = aws;
        this.retryInterval = properties.retryInterval();
        aws.ifPresent(account -> fleet.pools()
                .changes()
                .subscribe(change -> change.after().map(List::of).or(fleet.pools()::all).orElse(List.of()).stream()
                        .flatMap(pool -> type(pool).stream())
                        .filter(type -> byType.putIfAbsent(type, UNANSWERED) == null)
                        .forEach(type -> asker.execute(() -> ask(account, type)))));
    }

    Cpus of(NodePool pool) {
        return type(pool)
                .map(type -> aws.isEmpty() ? Cpus.unknown("no AWS EC2 client") : byType.getOrDefault(type, UNANSWERED))
                .orElse(Cpus.unknown("unsupported platform"));
    }

    @Override
    public void close() {
        asker.shutdownNow();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It reports its own failure.
    private void ask(AwsAccount account, String type) {
        try {
            byType.put(
                    type,
                    account.virtualCpus(type)
                            .map(count -> new Cpus(count, ""))
                            .orElse(Cpus.unknown("unknown instance type")));
        } catch (RuntimeException e) {
            LOG.warn("Cannot ask EC2 about the instance type {}: {}", type, Problem.explain(e));
            asker.schedule(() -> ask(account, type), retryInterval.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    private static Optional<String> type(NodePool pool) {
        return Optional.ofNullable(pool.getSpec())
                .map(spec -> spec.platform().aws())
                .map(AwsMachines::instanceType);
    }
}
