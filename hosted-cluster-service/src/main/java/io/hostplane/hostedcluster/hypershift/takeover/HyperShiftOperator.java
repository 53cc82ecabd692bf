package io.hostplane.hostedcluster.hypershift.takeover;

import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.hostplane.common.Threads;
import io.hostplane.common.apply.Predecessor;
import io.hostplane.common.client.ManagementClients;
import io.hostplane.common.controller.StandDown;
import io.hostplane.common.leader.Leases;
import io.hostplane.common.status.Problem;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Stops this service's controllers while HyperShift's operator holds its Lease. */
@Component
public final class HyperShiftOperator implements StandDown, AutoCloseable {
    /** The field manager of HyperShift's operator. */
    public static final Predecessor FIELDS = new Predecessor("hypershift-operator-manager");

    private static final Logger LOG = LoggerFactory.getLogger(HyperShiftOperator.class);
    private static final String LEASE = "hypershift-operator-leader-elect";
    private static final Duration INTERVAL = Duration.ofSeconds(2);

    private final Resource<Lease> lease;
    private final String leaseName;
    private final Clock clock;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Threads.daemons("hypershift-lease"));
    private volatile Optional<String> reason;

    @SuppressWarnings("FutureReturnValueIgnored") // poll throws nothing, and close ends it.
    HyperShiftOperator(ManagementClients clients, TakeOverProperties properties, Clock clock) {
        this.lease = clients.impatient(Duration.ofSeconds(10))
                .leases()
                .inNamespace(properties.namespace())
                .withName(LEASE);
        this.leaseName = properties.namespace() + "/" + LEASE;
        this.clock = clock;
        this.reason = Optional.of("the Lease " + leaseName + " has not been read");
        timer.scheduleWithFixedDelay(this::poll, 0, INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public Optional<String> reason() {
        return reason;
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private void poll() {
        try {
            reason = Optional.ofNullable(lease.get())
                    .filter(seen -> Leases.isHeld(seen, clock.instant()))
                    .map(Lease::getSpec)
                    .map(held -> "HyperShift's operator, %s, holds the Lease %s"
                            .formatted(held.getHolderIdentity(), leaseName));
        } catch (RuntimeException e) {
            LOG.warn("Cannot read the Lease {}: {}", leaseName, Problem.explain(e));
        }
    }
}
