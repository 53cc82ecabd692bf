package io.hostplane.controlplane.pod;

import io.hostplane.common.leader.Leadership;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.hostplane.controlplane.runtime.GuestMonitor;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Optional;

/** Combines the readiness of an API server's pods with the {@link GuestProber}'s result. */
record GuestWatch(GuestMonitor monitor, ResourceID id, Leadership leadership) {

    /**
     * Returns nothing until the first probe has finished. Without a target, as when a problem cut the reconciliation short, no
     * prober is started.
     */
    Optional<ComponentStatus> confirm(ComponentStatus pods, Optional<GuestProber.Target> target) {
        if (!pods.serving()) {
            end();
            return Optional.of(pods);
        }
        if (target.isEmpty()) {
            return Optional.of(monitor.following(id, GuestProber.class)
                    .flatMap(GuestProber::lastResult)
                    .map(health -> both(pods, health))
                    .orElse(pods));
        }
        GuestProber prober =
                monitor.follow(id, GuestProber.class, onChange -> new GuestProber(target.get(), leadership, onChange));
        prober.setTarget(target.get());
        return prober.lastResult().map(health -> both(pods, health));
    }

    void end() {
        monitor.forget(id);
    }

    private static ComponentStatus both(ComponentStatus pods, GuestProber.Health health) {
        return new ComponentStatus(
                pods.name(),
                health.answers(),
                pods.settled() && health.settled(),
                pods.failure().or(health::failure));
    }
}
