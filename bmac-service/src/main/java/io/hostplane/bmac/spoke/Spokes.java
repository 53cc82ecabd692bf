package io.hostplane.bmac.spoke;

import static java.util.Objects.requireNonNull;

import io.hostplane.bmac.BmacProperties;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.Threads;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.remote.Access;
import io.hostplane.common.status.Problem;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Runs {@link SpokeTask}s in the background. Each spoke cluster has its own queue, thread and connection while it has
 * tasks, so one that is down delays no other.
 */
@Component
public final class Spokes {
    private static final Executor LANES = Executors.newCachedThreadPool(Threads.daemons("spoke"));

    /** A result that nobody asks for is kept for this many retry intervals. */
    private static final int INTERVALS_KEPT = 6;

    private record Key(Access access, SpokeTask<?> task) {}

    /** The latest run of a task, or the one under way. */
    private static final class Attempt {
        /** The callers that have not yet been given the result. They get it however late they ask. */
        final Set<Runnable> waiting = new HashSet<>();

        boolean running;
        long endedAt;

        @Nullable
        Object result;

        @Nullable
        Problem failure;
    }

    private final BmacProperties properties;
    private final String userAgent;
    private final Leadership leadership;

    // Both guarded by this.
    private final Map<Key, Attempt> attempts = new HashMap<>();
    private final Map<Access, Queue<Key>> queues = new HashMap<>();

    Spokes(BmacProperties properties, ServiceIdentity identity, Leadership leadership) {
        this.properties = properties;
        this.userAgent = identity.name() + "/" + identity.version();
        this.leadership = leadership;
    }

    /**
     * Returns the task's recent result. If there is none, the task is started, and the wakeup is called at its end.
     *
     * @throws Problem from a failure until the next success
     */
    @SuppressWarnings("unchecked") // The task is part of the key.
    public synchronized <T> Optional<T> outcome(Access access, SpokeTask<T> task, Runnable wakeup) {
        Key key = new Key(access, task);
        Attempt attempt = attempts.get(key);
        if (attempt == null) {
            attempt = new Attempt();
            attempts.put(key, attempt);
            enqueue(key, attempt);
        } else if (!attempt.running
                && !attempt.waiting.remove(wakeup)
                && System.nanoTime() - attempt.endedAt
                        >= properties.spokeRetryInterval().toNanos()) {
            enqueue(key, attempt);
        }
        if (attempt.running) {
            attempt.waiting.add(wakeup);
        }
        if (attempt.failure != null) {
            throw attempt.failure;
        }
        return attempt.running ? Optional.empty() : Optional.ofNullable((T) attempt.result);
    }

    /** Whether a task that was asked for with this wakeup is still running. */
    public synchronized boolean hasRunningTaskFor(Runnable wakeup) {
        return attempts.values().stream().anyMatch(attempt -> attempt.running && attempt.waiting.contains(wakeup));
    }

    /** Drops the results, and the tasks that have not begun. */
    public synchronized void clear() {
        attempts.clear();
        queues.values().forEach(Queue::clear);
    }

    private void enqueue(Key key, Attempt attempt) {
        attempt.running = true;
        Queue<Key> queue = queues.get(key.access());
        if (queue == null) {
            queue = new ArrayDeque<>();
            queues.put(key.access(), queue);
            LANES.execute(() -> work(key.access()));
        }
        queue.add(key);
    }

    private void work(Access access) {
        try (SpokeConnection connection =
                new SpokeConnection(access, userAgent, properties.spokeRequestTimeout(), leadership)) {
            for (Optional<Key> key = next(access); key.isPresent(); key = next(access)) {
                try {
                    finish(key.get(), connection.run(key.get().task()), null);
                } catch (Problem failure) {
                    finish(key.get(), null, failure);
                }
            }
        }
    }

    private synchronized Optional<Key> next(Access access) {
        Optional<Key> key =
                Optional.ofNullable(requireNonNull(queues.get(access)).poll());
        if (key.isEmpty()) {
            queues.remove(access);
        }
        return key;
    }

    private void finish(Key key, @Nullable Object result, @Nullable Problem failure) {
        List<Runnable> waiting;
        long now = System.nanoTime();
        synchronized (this) {
            Attempt attempt = attempts.get(key);
            if (attempt == null) {
                return;
            }
            attempt.running = false;
            attempt.endedAt = now;
            attempt.result = result;
            attempt.failure = failure;
            waiting = List.copyOf(attempt.waiting);
        }
        waiting.forEach(Runnable::run);
        CompletableFuture.delayedExecutor(
                        properties
                                .spokeRetryInterval()
                                .multipliedBy(INTERVALS_KEPT)
                                .toMillis(),
                        TimeUnit.MILLISECONDS,
                        Runnable::run)
                .execute(() -> forget(key, now));
    }

    private synchronized void forget(Key key, long endedAt) {
        attempts.computeIfPresent(
                key, (unused, attempt) -> attempt.running || attempt.endedAt != endedAt ? attempt : null);
    }
}
