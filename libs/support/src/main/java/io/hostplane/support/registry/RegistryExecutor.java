package io.hostplane.support.registry;

import io.hostplane.common.Threads;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/**
 * Shares a bounded number of threads among registries. Each has a queue of its own and a few threads at most, and half
 * of all threads go only to registries that have none, so that slow ones do not hold up the rest.
 */
final class RegistryExecutor implements AutoCloseable {
    private static final int MAX_WAITING = 10_000;

    private static final class Lane {
        final Queue<Runnable> waiting = new ArrayDeque<>();
        int running;
    }

    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.daemons("release"));
    private final Map<String, Lane> lanes = new LinkedHashMap<>();
    private final int maxRunning;
    private final int maxPerRegistry;
    private int running;

    RegistryExecutor(int maxRunning, int maxPerRegistry) {
        this.maxRunning = maxRunning;
        this.maxPerRegistry = maxPerRegistry;
    }

    synchronized <T> CompletableFuture<T> submit(String registry, Supplier<T> work) {
        Lane lane = lanes.computeIfAbsent(registry, unused -> new Lane());
        if (lane.waiting.size() >= MAX_WAITING) {
            return CompletableFuture.failedFuture(
                    LookupFailure.unavailable("too many look-ups wait for the registry. Check that it answers."));
        }
        CompletableFuture<T> result = CompletableFuture.supplyAsync(work, lane.waiting::add);
        dispatch();
        return result;
    }

    @Override
    public synchronized void close() {
        threads.shutdownNow();
    }

    private void dispatch() {
        for (Lane lane : lanes.values()) {
            while (!lane.waiting.isEmpty() && hasRoom(lane) && !threads.isShutdown()) {
                Runnable task = lane.waiting.remove();
                lane.running++;
                running++;
                threads.execute(() -> run(lane, task));
            }
        }
        lanes.values().removeIf(lane -> lane.running == 0 && lane.waiting.isEmpty());
    }

    private boolean hasRoom(Lane lane) {
        return lane.running == 0 ? running < maxRunning : lane.running < maxPerRegistry && running < maxRunning / 2;
    }

    private void run(Lane lane, Runnable task) {
        try {
            task.run();
        } finally {
            synchronized (this) {
                lane.running--;
                running--;
                dispatch();
            }
        }
    }
}
