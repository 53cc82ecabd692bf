package io.hostplane.common.reconcile;

import io.fabric8.kubernetes.api.model.Namespace;
import io.hostplane.common.controller.FleetController;
import io.hostplane.common.status.Problem;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A {@link StepReconciler} with no resource of its own. It runs when it starts and whenever an event source asks, and never twice at
 * once. The operator's Namespace stands in for the resource. There is no status, so problems become Events.
 */
@FleetController
public abstract class SingletonReconciler extends StepReconciler<Namespace> {
    private static final Duration RECHECK = Duration.ofSeconds(30);

    private final ServiceEvents events;
    private volatile @Nullable Problem announced;

    protected SingletonReconciler(ServiceEvents events, Clock clock) {
        super(clock);
        this.events = events;
    }

    @Override
    protected final Optional<Duration> recheckAfter(Reconciliation<Namespace> reconciliation) {
        return Optional.of(RECHECK);
    }

    @Override
    protected final OnConflict onConflict() {
        return OnConflict.REQUEUE;
    }

    /** A problem that persists is announced once. */
    @Override
    protected final void reportWithoutStatus(Reconciliation<Namespace> reconciliation) {
        Problem problem = reconciliation.problems().combined().orElse(null);
        if (problem == null) {
            announced = null;
        } else if (!problem.equals(announced) && events.warn(reconciliation.context(), problem)) {
            announced = problem;
        }
    }
}
