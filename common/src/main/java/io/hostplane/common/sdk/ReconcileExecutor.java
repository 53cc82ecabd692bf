package io.hostplane.common.sdk;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.CustomResource;
import io.hostplane.common.Threads;
import io.javaoperatorsdk.operator.api.monitoring.Metrics;
import io.javaoperatorsdk.operator.api.reconciler.RetryInfo;
import java.util.List;
import java.util.Map;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a controller's reconciliations. Resources without a status have threads and a queue of their own: their first reconciliation
 * makes all their objects, and a change to a running cluster must not wait behind a hundred of those. It must also be registered as
 * one of the controller's {@link Metrics}, which is how it learns whose reconciliation comes next.
 */
public final class ReconcileExecutor extends AbstractExecutorService implements Metrics {

    /** The SDK calls {@link #reconciliationSubmitted} and then {@link #execute} on the same thread. */
    private static final ThreadLocal<Boolean> NEXT_IS_NEW = ThreadLocal.withInitial(() -> false);

    private final ExecutorService forKnown;
    private final ExecutorService forNew;

    public ReconcileExecutor(int each) {
        this.forKnown = Threads.pool(each, "reconciler");
        this.forNew = Threads.pool(each, "reconciler");
    }

    @Override
    public void reconciliationSubmitted(HasMetadata resource, @Nullable RetryInfo retry, Map<String, Object> metadata) {
        expect(resource);
    }

    static void expect(HasMetadata resource) {
        NEXT_IS_NEW.set(resource instanceof CustomResource<?, ?> custom && custom.getStatus() == null);
    }

    @Override
    public void execute(Runnable reconciliation) {
        boolean isNew = NEXT_IS_NEW.get();
        NEXT_IS_NEW.remove();
        (isNew ? forNew : forKnown).execute(reconciliation);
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
