package io.hostplane.testing;

import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** Tries how many tasks a pool of threads runs at once, without waiting for what must not happen. */
public final class AtOnce {
    private AtOnce() {}

    /** Starts one task more than the limit. The others must run together, and it must wait for one of their threads. */
    public static void assertLimit(int limit, Consumer<Runnable> start) {
        Queue<Thread> threads = new ConcurrentLinkedQueue<>();
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        try {
            for (int i = 0; i <= limit; i++) {
                start.accept(() -> {
                    threads.add(Thread.currentThread());
                    released.join();
                });
            }
            Waiting.eventually(() -> require(threads.size() >= limit, "Fewer than " + limit + " run at once"));
        } finally {
            released.complete(true);
        }
        Waiting.eventually(() -> require(threads.size() > limit, "The task that waited does not run"));
        require(Set.copyOf(threads).size() == limit, "More than " + limit + " run at once");
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }
}
