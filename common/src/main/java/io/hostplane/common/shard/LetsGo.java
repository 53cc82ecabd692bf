package io.hostplane.common.shard;

import io.javaoperatorsdk.operator.api.reconciler.Context;

/**
 * An event source or a reconciler that holds state for a resource between reconciles, and must release it before the
 * resource moves to another shard.
 */
public interface LetsGo {
    /**
     * Forgets the context's resource, and cancels the work for it. The method is called again until it returns true,
     * which means that no work is running.
     */
    boolean letGo(Context<?> context);
}
