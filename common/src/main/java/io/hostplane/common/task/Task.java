package io.hostplane.common.task;

import io.hostplane.common.status.Problem;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Describes a piece of work for {@link BackgroundTasks}. By default it runs until it has succeeded once. */
public final class Task<T> {
    /** The work itself. */
    public interface Work<T> {
        /** Must run the fence before each request. The fence throws once the task is cancelled or this replica no longer leads. */
        T run(Runnable fence);
    }

    /** What happens when a retry or a repetition is due. */
    public enum WhenDue {
        /** The next reconciliation that asks starts it. The controller requeues for {@link BackgroundTasks#nextDue}. */
        AWAIT_RECONCILIATION,
        /** A reconciliation is triggered, and starts it by asking. */
        TRIGGER_RECONCILIATION,
        /** It starts by itself, and only a changed outcome triggers a reconciliation. This suits a health check. */
        RUN
    }

    final Object key;
    final Executor lane;
    final Work<T> work;
    Function<T, Optional<Duration>> interval = result -> Optional.empty();
    BiFunction<Problem, Duration, Duration> leastRetryDelay = (failure, ranFor) -> Duration.ZERO;
    WhenDue whenDue = WhenDue.AWAIT_RECONCILIATION;
    boolean exclusive;

    /**
     * Describes a task.
     *
     * @param key identifies the task among those of its resource: equal keys stand for the same work
     * @param lane the threads that it runs on, usually from {@link BackgroundTasks#lane}
     */
    public Task(Object key, Executor lane, Work<T> work) {
        this.key = key;
        this.lane = lane;
        this.work = work;
    }

    /** The task is due again this long after each success. */
    public Task<T> every(Duration fixed) {
        return every(result -> fixed);
    }

    /** Like {@link #every(Duration)}, for an interval that depends on the result. */
    public Task<T> every(Function<T, Duration> ofResult) {
        interval = ofResult.andThen(Optional::of);
        return this;
    }

    public Task<T> whenDue(WhenDue action) {
        whenDue = action;
        return this;
    }

    /** Lengthens the back-off. The function is given the failure, and how long the attempt ran. */
    public Task<T> retryNoSoonerThan(BiFunction<Problem, Duration, Duration> delay) {
        leastRetryDelay = delay;
        return this;
    }

    /** The task cancels its resource's other tasks and starts only once they have ended, so that it overtakes none. */
    public Task<T> exclusive() {
        exclusive = true;
        return this;
    }
}
