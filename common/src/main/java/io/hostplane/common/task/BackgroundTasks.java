package io.hostplane.common.task;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Reasons;
import io.hostplane.common.Threads;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.logging.ClusterContext;
import io.hostplane.common.shard.LetsGo;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.ResourceEventAware;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/**
 * Runs a controller's blocking work off its workers' threads. A reconciliation asks for a {@link Task} and gets its last outcome at
 * once, and the task's end triggers another reconciliation. A failed task is retried with back-off.
 *
 * <p>Return a new one from {@code prepareEventSources}. Tasks are cancelled when the controller stops, and when their resource is
 * deleted or moves to another shard. Nothing here outlives a restart.
 */
public final class BackgroundTasks<P extends HasMetadata> extends AbstractEventSource<Void, P>
        implements ResourceEventAware<P>, LetsGo {
    private static final Logger LOG = LoggerFactory.getLogger(BackgroundTasks.class);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(1);

    /** With the 20 s of a stalled request, a task still starts again within a minute of a fault's end. */
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(30);

    private final Leadership leadership;
    private final Clock clock;
    private final List<ExecutorService> lanes = new CopyOnWriteArrayList<>();

    // These two, and the fields of each state, are guarded by this.
    private final Map<ResourceID, Map<Object, State<?>>> states = new HashMap<>();
    /** The tasks that are on a thread, including cancelled ones. */
    private final List<State<?>> onThreads = new ArrayList<>();

    /** The name tells a controller's several instances apart. */
    public BackgroundTasks(String name, Leadership leadership, Clock clock) {
        super(Void.class, name);
        this.leadership = leadership;
        this.clock = clock;
    }

    /** The instance of this name among the controller's event sources. */
    public static <P extends HasMetadata> BackgroundTasks<P> of(Context<P> context, String name) {
        return (BackgroundTasks<P>) context.eventSourceRetriever().getEventSourceFor(Void.class, name);
    }

    /** Makes a pool of threads, so that one kind of task cannot hold up another. They are interrupted when the controller stops. */
    public Executor lane(String name, int threads) {
        ExecutorService lane = Threads.pool(threads, name);
        lanes.add(lane);
        return lane;
    }

    /**
     * Starts the task if it is new or due, and returns its last result, which is empty until it has succeeded.
     *
     * @throws Problem the last failure, until the task succeeds again
     */
    @SuppressWarnings("unchecked") // A key stands for one kind of work.
    public synchronized <T> Optional<T> ask(ResourceID resource, Task<T> task) {
        if (task.exclusive) {
            retainOnly(resource, Set.of(task.key));
        }
        State<T> state = (State<T>) states.computeIfAbsent(resource, id -> new HashMap<>())
                .computeIfAbsent(task.key, key -> new State<T>(resource));
        Problem failure = state.failure;
        T result = state.result;
        if (state.isDue() && !(task.exclusive && isBusy(resource))) {
            state.start(task, requireNonNullElse(MDC.get(ClusterContext.KEY), ""));
        }
        if (failure != null) {
            throw failure;
        }
        return Optional.ofNullable(result);
    }

    /** Cancels and forgets the resource's tasks, except those with these keys. */
    public synchronized void retainOnly(ResourceID resource, Set<?> keys) {
        states.computeIfPresent(resource, (id, tasks) -> {
            tasks.forEach((key, state) -> state.cancelled = !keys.contains(key));
            tasks.keySet().retainAll(keys);
            return tasks.isEmpty() ? null : tasks;
        });
    }

    /** Cancels and forgets all of the resource's tasks. Returns whether none of them is still on a thread. */
    public synchronized boolean cancel(ResourceID resource) {
        retainOnly(resource, Set.of());
        return !isBusy(resource);
    }

    /** When the first of the resource's idle tasks is due again. */
    public synchronized Optional<Instant> nextDue(ResourceID resource) {
        return states.getOrDefault(resource, Map.of()).values().stream()
                .flatMap(state -> state.due.stream())
                .min(Comparator.naturalOrder());
    }

    @Override
    public boolean letGo(Context<?> context) {
        return cancel(ResourceID.fromResource(context.getPrimaryResource()));
    }

    @Override
    public void onResourceDeleted(P resource) {
        cancel(ResourceID.fromResource(resource));
    }

    @Override
    public void stop() {
        super.stop();
        lanes.forEach(ExecutorService::shutdownNow);
    }

    @Override
    public Set<Void> getSecondaryResources(P primary) {
        return Set.of();
    }

    private boolean isBusy(ResourceID resource) {
        return onThreads.stream().anyMatch(state -> state.resource.equals(resource));
    }

    /** Never call this with the lock held: the SDK takes its own, under which it reports deletions. */
    private void triggerReconciliation(ResourceID resource) {
        if (isRunning()) {
            getEventHandler().handleEvent(new Event(resource));
        }
    }

    /** One task of one resource. */
    private final class State<T> {
        final ResourceID resource;
        final BackOff backOff = new BackOff(FIRST_RETRY, LONGEST_RETRY);
        volatile boolean cancelled;
        long starts;

        /** Empty while the task is queued or running, and once it is done for good. */
        Optional<Instant> due = Optional.of(Instant.MIN);

        @Nullable
        T result;

        @Nullable
        Problem failure;

        State(ResourceID resource) {
            this.resource = resource;
        }

        boolean isDue() {
            return due.isPresent() && !clock.instant().isBefore(due.get());
        }

        void start(Task<T> task, String cluster) {
            due = Optional.empty();
            starts++;
            task.lane.execute(() -> run(task, cluster));
        }

        private void run(Task<T> task, String cluster) {
            Instant began = clock.instant();
            synchronized (BackgroundTasks.this) {
                onThreads.add(this);
            }
            MDC.put(ClusterContext.KEY, cluster);
            boolean changed;
            try {
                fence();
                changed = succeeded(task, cluster, task.work.run(this::fence));
            } catch (RuntimeException e) {
                LOG.debug("A background task has failed", e);
                changed = failed(task, cluster, e, Duration.between(began, clock.instant()));
            } finally {
                MDC.remove(ClusterContext.KEY);
                synchronized (BackgroundTasks.this) {
                    onThreads.remove(this);
                }
            }
            // An exclusive task that was cancelled may have held its successor back.
            if (cancelled ? task.exclusive : (changed || task.whenDue != Task.WhenDue.RUN)) {
                triggerReconciliation(resource);
            }
        }

        private void fence() {
            leadership.requireLeading();
            if (cancelled || !isRunning()) {
                throw new CancellationException();
            }
        }

        /** Returns whether the outcome has changed. */
        private boolean succeeded(Task<T> task, String cluster, T latest) {
            synchronized (BackgroundTasks.this) {
                boolean changed = failure != null || !Objects.equals(result, latest);
                result = latest;
                failure = null;
                backOff.reset();
                task.interval.apply(latest).ifPresent(interval -> dueAfter(interval, task, cluster));
                return changed;
            }
        }

        /** Returns whether the outcome has changed. */
        private boolean failed(Task<T> task, String cluster, RuntimeException thrown, Duration ranFor) {
            Problem latest = thrown instanceof Problem problem
                    ? problem
                    : new Problem(Reasons.RECONCILIATION_ERROR, Problem.explain(thrown));
            synchronized (BackgroundTasks.this) {
                boolean changed = !latest.equals(failure);
                failure = latest;
                dueAfter(
                        Collections.max(List.of(backOff.next(), task.leastRetryDelay.apply(latest, ranFor))),
                        task,
                        cluster);
                return changed;
            }
        }

        private void dueAfter(Duration delay, Task<T> task, String cluster) {
            due = Optional.of(clock.instant().plus(delay));
            if (task.whenDue != Task.WhenDue.AWAIT_RECONCILIATION) {
                long startsSoFar = starts;
                CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                        .execute(() -> becomeDue(task, cluster, startsSoFar));
            }
        }

        private void becomeDue(Task<T> task, String cluster, long startsSoFar) {
            synchronized (BackgroundTasks.this) {
                if (cancelled || !isRunning() || starts != startsSoFar) {
                    return;
                }
                if (task.whenDue == Task.WhenDue.RUN) {
                    start(task, cluster);
                    return;
                }
                // The timer can be a little ahead of the clock.
                due = Optional.of(Instant.MIN);
            }
            triggerReconciliation(resource);
        }
    }
}
