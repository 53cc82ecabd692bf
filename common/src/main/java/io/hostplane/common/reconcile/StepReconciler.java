package io.hostplane.common.reconcile;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.shard.HandOver;
import io.hostplane.common.shard.Sharded;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A reconciler that is a list of {@link Step}s. This class runs the protocol around them:
 *
 * <ol>
 *   <li>A {@link Sharded} controller leaves another shard's resource alone.
 *   <li>The steps run in order, until one fails, waits or is pending.
 *   <li>The status is written.
 *   <li>A failure that is not a {@link Problem} is thrown, so that it is logged and retried.
 *   <li>The resource is requeued for the earliest time that was asked for.
 * </ol>
 *
 * A subclass that declares {@code implements Planner<P>} takes part in dry runs, with the same steps.
 */
public abstract class StepReconciler<P extends HasMetadata> implements Reconciler<P> {
    private static final Duration RECHECK = Duration.ofSeconds(10);

    private final Clock clock;

    protected StepReconciler(Clock clock) {
        this.clock = clock;
    }

    /** The steps of one reconciliation. What this method itself throws is not reported in the status. */
    protected abstract List<Step> steps(Reconciliation<P> reconciliation);

    /** Whether the resource is this controller's business at all. It is asked before the shard is checked. */
    protected boolean manages(Context<P> context) {
        return true;
    }

    /** Called in place of the steps once the resource is gone, if the controller sets {@code triggerReconcilerOnAllEvents}. */
    protected void onDeleted(Context<P> context) {}

    /** The object whose label names the resource's shard. If there is none, the resource stays in its shard. */
    protected Optional<? extends HasMetadata> shardedBy(Context<P> context) {
        return Optional.of(context.getPrimaryResource());
    }

    /** How soon a reconciliation that had a problem is repeated, since no watch may report the fix. Empty waits for an event. */
    protected Optional<Duration> recheckAfter(Reconciliation<P> reconciliation) {
        return Optional.of(RECHECK);
    }

    protected OnConflict onConflict() {
        return OnConflict.FAIL;
    }

    /** Called when the steps include no {@link Step#status}. By default a problem is thrown, so that it is at least logged. */
    protected void reportWithoutStatus(Reconciliation<P> reconciliation) {
        reconciliation.problems().throwIfUnexpected();
        Optional<Problem> problem = reconciliation.problems().combined();
        if (problem.isPresent()) {
            throw problem.get();
        }
    }

    @Override
    public final UpdateControl<P> reconcile(P resource, Context<P> context) {
        UpdateControl<P> control = UpdateControl.noUpdate();
        if (context.isPrimaryResourceDeleted()) {
            onDeleted(context);
        } else if (manages(context) && isInOurShard(context)) {
            run(begin(context), this::steps).ifPresent(control::rescheduleAfter);
        }
        return control;
    }

    /** Implements {@link Planner#plan} for the subclasses that declare that interface. */
    public final void plan(Context<P> context, Draft draft) {
        if (!manages(context)) {
            return;
        }
        Reconciliation<P> reconciliation = new Reconciliation<>(context, clock.instant(), Optional.of(draft));
        List<Step> steps = steps(reconciliation);
        reconciliation.work(steps);
        if (reconciliation.result() instanceof StepResult.Pending) {
            draft.pending();
        }
        if (has(steps, Step.Kind.DRY_RUN_REPORT)) {
            reconciliation.report(steps, Step.Kind.DRY_RUN_REPORT);
        } else if (reconciliation.resource() instanceof CustomResource<?, ?> resource) {
            draft.report(resource, reconciliation.problems().all());
        }
    }

    final boolean isInOurShard(Context<P> context) {
        return !getClass().isAnnotationPresent(Sharded.class) || HandOver.isOurs(context, () -> shardedBy(context));
    }

    final Reconciliation<P> begin(Context<P> context) {
        return new Reconciliation<>(context, clock.instant(), Optional.empty());
    }

    /** Returns the delay until the next reconciliation, or empty if only an event triggers one. */
    final Optional<Duration> run(Reconciliation<P> reconciliation, Function<Reconciliation<P>, List<Step>> stepsOf) {
        try {
            List<Step> steps = stepsOf.apply(reconciliation);
            reconciliation.work(steps);
            if (reconciliation.isFinalized()) {
                return Optional.empty();
            }
            if (!has(steps, Step.Kind.STATUS)) {
                reportWithoutStatus(reconciliation);
            } else if (!(reconciliation.result() instanceof StepResult.Pending)) {
                reconciliation.report(steps, Step.Kind.STATUS);
            }
            reconciliation.problems().throwIfUnexpected();
        } catch (KubernetesClientException e) {
            if (!onConflict().covers(e)) {
                throw e;
            }
            return onConflict().requeue();
        }
        if (!reconciliation.problems().isEmpty()) {
            recheckAfter(reconciliation).ifPresent(reconciliation::requeueAfter);
        }
        return reconciliation.requeue();
    }

    private static boolean has(List<Step> steps, Step.Kind kind) {
        return steps.stream().anyMatch(step -> step.kind == kind);
    }
}
