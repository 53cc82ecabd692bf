package io.hostplane.local.installation;

import java.util.concurrent.CompletableFuture;

/** While open, turns Ctrl-C and SIGTERM into an interrupt of the opening thread, and holds the JVM until it closes. */
final class Interruption implements AutoCloseable {
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private final Thread worker = Thread.currentThread();
    private boolean armed = true;

    Interruption() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            interrupt();
            closed.join();
        }));
    }

    /** Lets the clean-up run undisturbed. */
    synchronized void clear() {
        armed = false;
        Thread.interrupted();
    }

    @Override
    public void close() {
        clear();
        closed.complete(true);
    }

    private synchronized void interrupt() {
        if (armed) {
            worker.interrupt();
        }
    }
}
