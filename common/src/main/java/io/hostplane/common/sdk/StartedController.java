package io.hostplane.common.sdk;

import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.processing.Controller;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * A controller that runs with all its caches filled, or not at all. {@link Operator#start} would let reconciliations run on empty
 * caches when it is interrupted, and would leave the other watches open when one cannot start.
 */
public record StartedController(Operator operator, Controller<?> controller) {
    public static StartedController start(Operator operator, Controller<?> controller) {
        StartedController started = new StartedController(operator, controller);
        // Each cache is filled on a thread of its own, whose deep stack would stay resident for a minute.
        if (controller.getExecutorServiceManager().cachingExecutorService() instanceof ThreadPoolExecutor starters) {
            starters.setKeepAliveTime(1, TimeUnit.SECONDS);
        }
        try {
            controller.start(false);
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("The service is stopping");
            }
            controller.startEventProcessing();
            return started;
        } catch (RuntimeException e) {
            started.stop();
            throw e;
        }
    }

    public void stop() {
        // On an interrupted thread the SDK stops nothing.
        boolean interrupted = Thread.interrupted();
        try {
            controller.stop();
            operator.stop();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
