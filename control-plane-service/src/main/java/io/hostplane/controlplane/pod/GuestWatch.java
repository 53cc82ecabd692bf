package io.hostplane.controlplane.pod;

import io.hostplane.common.leader.Leadership;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.hostplane.controlplane.runtime.GuestMonitor;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Optional;

/** Completes what the kubelet says of an API server with what the {@link GuestProber} has seen. */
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
                    .flatMap(GuestProber::seen)
                    .map(sight -> both(pods, sight))
                    .orElse(pods));
        }
        GuestProber prober =
                monitor.follow(id, GuestProber.class, onChange -> new GuestProber(target.get(), leadership, onChange));
        prober.aimAt(target.get());
        return prober.seen().map(sight -> both(pods, sight));
    }

    void end() {
        monitor.forget(id);
    }

    private static ComponentStatus both(ComponentStatus pods, GuestProber.Sight sight) {
        return new ComponentStatus(
                pods.name(),
                sight.answers(),
                pods.settled() && sight.settled(),
                pods.failure().or(sight::failure));
    }
}
