package io.hostplane.common.reconcile;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.api.reconciler.Cleaner;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.DeleteControl;
import java.time.Clock;
import java.util.List;

/** A {@link StepReconciler} that puts a finalizer on its resources, and cleans up before it lets one go. */
public abstract class FinalizingReconciler<P extends HasMetadata> extends StepReconciler<P> implements Cleaner<P> {
    protected FinalizingReconciler(Clock clock) {
        super(clock);
    }

    /** The steps for a resource that is being deleted. The finalizer stays until they reach {@link Step#removeFinalizer}. */
    protected abstract List<Step> cleanupSteps(Reconciliation<P> reconciliation);

    @Override
    public final DeleteControl cleanup(P resource, Context<P> context) {
        DeleteControl keepFinalizer = DeleteControl.noFinalizerRemoval();
        if (!isInOurShard(context)) {
            return keepFinalizer;
        }
        Reconciliation<P> reconciliation = begin(context);
        run(reconciliation, this::cleanupSteps).ifPresent(keepFinalizer::rescheduleAfter);
        return reconciliation.isFinalized() ? DeleteControl.defaultDelete() : keepFinalizer;
    }
}
