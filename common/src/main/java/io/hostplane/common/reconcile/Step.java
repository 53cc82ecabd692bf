package io.hostplane.common.reconcile;

import io.fabric8.kubernetes.client.CustomResource;
import io.hostplane.common.client.UnreadableResources;
import io.hostplane.common.plan.Draft;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One named part of a reconciliation. Steps run in the order of their list, and by default not while the resource is paused. */
public final class Step {
    enum Kind {
        WORK,
        STATUS,
        DRY_RUN_REPORT,
        FINALIZER_REMOVAL
    }

    final Kind kind;
    final String name;
    final Supplier<StepResult> action;
    final Consumer<Reconciliation<?>> report;
    boolean failsAlone;
    private boolean evenIfPaused;
    private Predicate<Reconciliation<?>> condition = reconciliation -> true;

    private Step(Kind kind, String name, Supplier<StepResult> action, Consumer<Reconciliation<?>> report) {
        this.kind = kind;
        this.name = name;
        this.action = action;
        this.report = report;
    }

    /** A step that decides whether the later ones can run. */
    public static Step of(String name, Supplier<StepResult> action) {
        return new Step(Kind.WORK, name, action, reconciliation -> {});
    }

    /** A step that is done unless it throws. */
    public static Step run(String name, Runnable action) {
        return of(name, () -> {
            action.run();
            return StepResult.DONE;
        });
    }

    /** Fails if the resource's spec is missing, or does not fit the model. */
    public static Step requireReadable(CustomResource<?, ?> resource) {
        return run("read the spec", () -> UnreadableResources.requireReadable(resource))
                .evenIfPaused();
    }

    /**
     * Writes the status. It runs last, also during a pause and after a step has failed or is waiting. It does not run in a dry run,
     * or after a step is pending.
     */
    public static Step status(Runnable write) {
        return reporting(Kind.STATUS, reconciliation -> write.run());
    }

    /** Runs last in a dry run, in place of the default report, which lists the reconciliation's problems. */
    public static Step dryRunReport(Consumer<Draft> report) {
        return reporting(
                Kind.DRY_RUN_REPORT, reconciliation -> reconciliation.draft().ifPresent(report));
    }

    /** Ends a clean-up that gets this far: the finalizer is removed, and no status is written. */
    public static Step removeFinalizer() {
        return new Step(Kind.FINALIZER_REMOVAL, "remove the finalizer", () -> StepResult.DONE, reconciliation -> {});
    }

    /** If this step fails, its problem is recorded and the later steps still run. */
    public Step failsAlone() {
        failsAlone = true;
        return this;
    }

    public Step evenIfPaused() {
        evenIfPaused = true;
        return this;
    }

    /** The condition is tested when the step's turn comes, so it sees what the earlier steps did. */
    public Step onlyIf(BooleanSupplier test) {
        condition = condition.and(reconciliation -> test.getAsBoolean());
        return this;
    }

    /** For a step whose effects the dry run's client cannot hold back, such as an upload. */
    public Step notInDryRun() {
        condition = condition.and(reconciliation -> !reconciliation.isDryRun());
        return this;
    }

    boolean appliesTo(Reconciliation<?> reconciliation) {
        return (evenIfPaused || !reconciliation.isPaused()) && condition.test(reconciliation);
    }

    private static Step reporting(Kind kind, Consumer<Reconciliation<?>> report) {
        return new Step(kind, "report", () -> StepResult.DONE, report).evenIfPaused();
    }
}
