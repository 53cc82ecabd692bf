package io.hostplane.common.plan;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.api.reconciler.Context;

/** A reconciler that can run its pass as a {@link Draft}. */
public interface Planner<P extends HasMetadata> {
    /**
     * The context's client and its {@code Applier} write nothing. Whatever else the pass would change must be left out here. It may run
     * beside a real pass of the same resource.
     */
    void plan(Context<P> context, Draft draft);
}
