package io.hostplane.bmac.reconciler;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.bmac.BmacProperties;
import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.ExternalResource;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.Threads;
import io.hostplane.common.controller.StandDown;
import io.hostplane.common.status.Events;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.springframework.stereotype.Component;

/**
 * Stops this service's controller while assisted-service's own host controller is active. That controller has no Lease,
 * so it is recognized by its writes: nothing else in assisted-service changes a host, or labels an Agent with one.
 */
@Component
final class OriginalController implements StandDown {
    private static final String REASON =
            "assisted-service's own controller of hosts is writing. Set ENABLE_METAL3=false there, or switch bmac-service off.";

    private final KubernetesClient client;
    private final Events events;
    private final Clock clock;
    private final Duration quietPeriod;
    private volatile Instant quietFrom = Instant.MIN;

    OriginalController(KubernetesClient client, ServiceIdentity identity, Clock clock, BmacProperties properties) {
        this.client = client;
        this.events = new Events(clock, identity);
        this.clock = clock;
        this.quietPeriod = properties.originalQuietPeriod();
    }

    @Override
    public Optional<String> reason() {
        return clock.instant().isBefore(quietFrom) ? Optional.of(REASON) : Optional.empty();
    }

    void observe(BareMetalHost host) {
        host.lastWriteOfOriginal().ifPresent(time -> saw(host, time));
    }

    /** assisted-service's other controllers write Agents all the time, so only a new host label counts here. */
    void observe(Agent before, Agent after) {
        if (after.labelledByOriginal() && !before.labelledByOriginal()) {
            saw(after, clock.instant());
        }
    }

    private synchronized void saw(ExternalResource written, Instant time) {
        Instant until = time.plus(quietPeriod);
        if (until.isAfter(quietFrom) && until.isAfter(clock.instant())) {
            boolean news = reason().isEmpty();
            quietFrom = until;
            if (news) {
                // The Event is sent from a new thread, since stopping the controller interrupts the watch's thread.
                Threads.daemons("stand-down")
                        .newThread(() -> announce(written, until))
                        .start();
            }
        }
    }

    private void announce(ExternalResource written, Instant until) {
        events.record(
                client,
                written,
                true,
                "StandingDown",
                "bmac-service stands down, until %s at least: %s"
                        .formatted(until.truncatedTo(ChronoUnit.SECONDS), REASON));
    }
}
