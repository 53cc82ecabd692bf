package io.hostplane.common.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.common.Threads;
import io.hostplane.common.access.Refused;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.plan.DryRunContext;
import io.hostplane.common.plan.DryRunner;
import io.hostplane.common.plan.Planner;
import io.javaoperatorsdk.operator.processing.Controller;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.SmartLifecycle;
import org.springframework.http.HttpStatus;

/** Keeps every controller in step with leadership and discovery, and reports them to the readiness probe. */
final class Controllers implements SmartLifecycle, HealthIndicator, DryRunner {
    private static final Logger LOG = LoggerFactory.getLogger(Controllers.class);
    private static final long INTERVAL_MILLIS = 100;

    /**
     * The interval while every controller is ready. It delays no fencing: a former leader's writes are refused at
     * once.
     */
    private static final long INTERVAL_AT_REST_MILLIS = 500;

    private static final long SECONDS_TO_FINISH_A_START = 5;

    private final List<ManagedController> controllers;
    private final Leadership leadership;
    private volatile @Nullable ScheduledExecutorService timer;

    Controllers(List<ManagedController> controllers, Leadership leadership) {
        this.leadership = leadership;
        this.controllers = controllers;
    }

    @Override
    public void start() {
        ScheduledThreadPoolExecutor started = new ScheduledThreadPoolExecutor(1, Threads.daemons("controllers"));
        started.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        timer = started;
        started.execute(() -> adjustAndRepeat(started));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // adjust throws nothing, and stop ends it.
    private void adjustAndRepeat(ScheduledExecutorService on) {
        adjust();
        boolean atRest =
                controllers.stream().allMatch(controller -> controller.state().ready());
        // After a stop the executor rejects this call, which only ends the loop.
        on.schedule(
                () -> adjustAndRepeat(on), atRest ? INTERVAL_AT_REST_MILLIS : INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void adjust() {
        OptionalLong term = leadership.term();
        for (ManagedController controller : controllers) {
            if (!leadership.term().equals(term)) {
                // Beginning again keeps the controllers' starting order, also if the Lease is won halfway through the
                // list.
                adjust();
                return;
            }
            try {
                if (isRunning()) {
                    controller.adjust();
                }
            } catch (RuntimeException e) {
                LOG.error("Cannot start or stop the controller {}", controller.name(), e);
            }
        }
    }

    @Override
    public void stop() {
        ScheduledExecutorService started = timer;
        if (started != null) {
            timer = null;
            end(started);
        }
        controllers.forEach(ManagedController::stop);
    }

    /** Lets a start that is under way finish first, because the SDK logs errors about one that is interrupted. */
    private static void end(ScheduledExecutorService started) {
        started.shutdown();
        try {
            started.awaitTermination(SECONDS_TO_FINISH_A_START, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        started.shutdownNow();
    }

    List<ManagedController> all() {
        return controllers;
    }

    @Override
    @SuppressWarnings("unchecked") // A controller that plans a kind has it as its resource.
    public <P extends HasMetadata> void dryRun(P resource, Draft draft) {
        for (ManagedController managed : controllers) {
            if (managed.plans(resource.getClass())) {
                Controller<P> controller = (Controller<P>) managed.running()
                        .orElseThrow(() -> new Refused(
                                HttpStatus.SERVICE_UNAVAILABLE,
                                "The controller %s does not run in this replica: %s. Ask the leader."
                                        .formatted(
                                                managed.name(), managed.state().description())));
                ((Planner<P>) controller.getReconciler()).plan(new DryRunContext<>(controller, resource, draft), draft);
            }
        }
    }

    @Override
    public boolean isRunning() {
        return timer != null;
    }

    @Override
    public Health health() {
        Health.Builder health = Health.up();
        for (ManagedController controller : controllers) {
            ManagedController.State state = controller.state();
            health.withDetail(controller.name(), state.description());
            if (!state.ready()) {
                health.outOfService();
            }
        }
        return health.build();
    }
}
