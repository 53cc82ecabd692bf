package io.hostplane.common.shard;

import io.javaoperatorsdk.operator.api.reconciler.Context;

/** For an event source or a reconciler that keeps something for a resource between passes. */
public interface LetsGo {
    /** Forgets the pass's resource, and calls off what is done for it. Asked again until it says that nothing is under way. */
    boolean letGo(Context<?> context);
}
