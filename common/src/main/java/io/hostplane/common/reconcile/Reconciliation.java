package io.hostplane.common.reconcile;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.value.Pause;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the steps of one reconciliation share: the resource, the time, the problems so far, and when to reconcile again. */
public final class Reconciliation<P extends HasMetadata> {
    private static final Logger LOG = LoggerFactory.getLogger(Reconciliation.class);

    private final Context<P> context;
    private final Instant now;
    private final Optional<Draft> draft;
    private final Problems problems = new Problems();
    private StepResult result = StepResult.DONE;
    private boolean paused;
    private boolean finalized;
    private @Nullable Duration requeue;
    private @Nullable Applier applier;

    Reconciliation(Context<P> context, Instant now, Optional<Draft> draft) {
        this.context = context;
        this.now = now;
        this.draft = draft;
    }

    public Context<P> context() {
        return context;
    }

    public P resource() {
        return context.getPrimaryResource();
    }

    public KubernetesClient client() {
        return context.getClient();
    }

    /** All steps get the same applier, so that it prunes only what none of them has applied. */
    public Applier applier() {
        if (applier == null) {
            applier = new Applier(context);
        }
        return applier;
    }

    /** When the reconciliation began. Requeue times count from here. */
    public Instant now() {
        return now;
    }

    /** The failures so far. A step can run parts of its work through this, so that each part fails alone. */
    public Problems problems() {
        return problems;
    }

    /** The result of the step that ended the reconciliation early, or else {@link StepResult#DONE}. */
    public StepResult result() {
        return result;
    }

    public boolean isDryRun() {
        return draft.isPresent();
    }

    /** Empty unless this is a dry run. */
    public Optional<Draft> draft() {
        return draft;
    }

    /** Obeys a {@code spec.pausedUntil}: while it holds the remaining steps are skipped, and its end triggers a reconciliation. */
    public void obeyPause(@Nullable String pausedUntil) {
        Pause pause = Pause.of(pausedUntil);
        paused |= pause.holdsAt(now);
        pause.end().ifPresent(this::requeueAt);
    }

    public boolean isPaused() {
        return paused;
    }

    /** Asks for another reconciliation, for a change that no watch reports. The earliest request wins. */
    public void requeueAfter(Duration delay) {
        if (requeue == null || delay.compareTo(requeue) < 0) {
            requeue = delay;
        }
    }

    /** Like {@link #requeueAfter}. A time that has passed is ignored. */
    public void requeueAt(Instant time) {
        if (time.isAfter(now)) {
            requeueAfter(Duration.between(now, time));
        }
    }

    Optional<Duration> requeue() {
        return Optional.ofNullable(requeue);
    }

    /** Whether the steps have reached {@link Step#removeFinalizer}. */
    boolean isFinalized() {
        return finalized;
    }

    /** Runs the steps that do the work, until one of them ends the reconciliation. */
    void work(List<Step> steps) {
        for (Step step : steps) {
            if (step.kind == Step.Kind.FINALIZER_REMOVAL && step.appliesTo(this)) {
                finalized = true;
                return;
            }
            if (step.kind == Step.Kind.WORK && step.appliesTo(this)) {
                StepResult ended = attempt(step);
                if (!(ended instanceof StepResult.Done || (ended instanceof StepResult.Failed && step.failsAlone))) {
                    LOG.debug("The step '{}' ends the reconciliation: {}", step.name, ended);
                    result = ended;
                    return;
                }
            }
        }
    }

    /** Runs the steps of a kind that reports. Their failures are thrown, since nothing is left to report them. */
    void report(List<Step> steps, Step.Kind kind) {
        for (Step step : steps) {
            if (step.kind == kind && step.appliesTo(this)) {
                step.report.accept(this);
            }
        }
    }

    private StepResult attempt(Step step) {
        Optional<StepResult> returned = problems.attempt(step.action);
        if (returned.isEmpty()) {
            List<Problem> all = problems.all();
            return StepResult.failed(all.get(all.size() - 1));
        }
        if (returned.get() instanceof StepResult.Failed failed) {
            problems.add(failed.problem());
        }
        return returned.get();
    }
}
