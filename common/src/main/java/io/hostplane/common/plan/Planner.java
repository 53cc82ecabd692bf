package io.hostplane.common.plan;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.api.reconciler.Context;

/** A reconciler that supports dry runs, which it records in a {@link Draft}. */
public interface Planner<P extends HasMetadata> {
    /**
     * Reconciles without changing anything. The context's client and its {@code Applier} write nothing, and the
     * implementation must skip any other side effect. It may run at the same time as a real reconcile of the same
     * resource.
     */
    void plan(Context<P> context, Draft draft);
}
