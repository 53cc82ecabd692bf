package io.hostplane.common.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.CustomResource;
import io.hostplane.common.Threads;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Runs a controller's passes. Resources without a status have threads and a queue of their own: their first pass makes all
 * their objects, and a change to a running cluster must not wait behind a hundred of those.
 */
final class ReconcileExecutor extends AbstractExecutorService {

    /** The framework names the resource to the observer, and then hands its pass to the executor on the same thread. */
    private static final ThreadLocal<Boolean> NEXT_IS_NEW = ThreadLocal.withInitial(() -> false);

    private final ExecutorService forKnown;
    private final ExecutorService forNew;

    ReconcileExecutor(int each) {
        this.forKnown = Threads.pool(each, "reconciler");
        this.forNew = Threads.pool(each, "reconciler");
    }

    static void expect(HasMetadata resource) {
        NEXT_IS_NEW.set(resource instanceof CustomResource<?, ?> custom && custom.getStatus() == null);
    }

    @Override
    public void execute(Runnable pass) {
        boolean isNew = NEXT_IS_NEW.get();
        NEXT_IS_NEW.remove();
        (isNew ? forNew : forKnown).execute(pass);
    }

    @Override
    public void shutdown() {
        forKnown.shutdown();
        forNew.shutdown();
    }

    @Override
    public List<Runnable> shutdownNow() {
        return Stream.concat(forKnown.shutdownNow().stream(), forNew.shutdownNow().stream())
                .toList();
    }

    @Override
    public boolean isShutdown() {
        return forKnown.isShutdown();
    }

    @Override
    public boolean isTerminated() {
        return forKnown.isTerminated() && forNew.isTerminated();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        long end = System.nanoTime() + unit.toNanos(timeout);
        return forKnown.awaitTermination(timeout, unit)
                && forNew.awaitTermination(end - System.nanoTime(), TimeUnit.NANOSECONDS);
    }
}
