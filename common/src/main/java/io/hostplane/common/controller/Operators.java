package io.hostplane.common.controller;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.Threads;
import io.hostplane.common.leader.Home;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.monitoring.Metrics;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.processing.retry.GenericRetry;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Starts one reconciler in an {@link Operator} of its own, so that it can start and stop apart from the others. */
final class Operators {
    private static final Duration FIRST_RETRY_DELAY = Duration.ofMillis(250);
    private static final Duration TIME_TO_FINISH_A_PASS = Duration.ofSeconds(3);

    private static final long IDLE_WORKER_SECONDS = 10;

    private final KubernetesClient client;
    private final ServiceIdentity identity;
    private final ControllerProperties properties;

    private final Home home;

    Operators(KubernetesClient client, ServiceIdentity identity, ControllerProperties properties, Home home) {
        this.home = home;
        this.client = client;
        this.identity = identity;
        this.properties = properties;
    }

    /** Returns once the caches are synced. */
    Operator start(Reconciler<?> reconciler, Metrics observer, Runnable onBrokenWatch) {
        Operator operator = new Operator(config -> config.withKubernetesClient(client)
                .withCloseClientOnStop(false)
                .withMetrics(observer)
                .withExecutorService(workers())
                .withReconciliationTerminationTimeout(TIME_TO_FINISH_A_PASS)
                // A finalizer added by server-side apply would create a just-deleted resource again.
                .withUseSSAToPatchPrimaryResource(false)
                .withInformerStoppedHandler((informer, failure) -> {
                    if (failure != null) {
                        onBrokenWatch.run();
                    }
                }));
        GenericRetry forEver = new GenericRetry()
                .setInitialInterval(FIRST_RETRY_DELAY.toMillis())
                .setIntervalMultiplier(2)
                .setMaxInterval(properties.longestRetryDelay().toMillis())
                .withoutMaxAttempts();
        operator.register(reconciler, config -> {
            config.withFieldManager(identity.name()).withRetry(forEver);
            if (reconciler.getClass().isAnnotationPresent(FleetController.class)) {
                config.withLabelSelector("kubernetes.io/metadata.name=" + home.namespace());
            }
        });
        operator.start();
        return operator;
    }

    /** They end when idle, so a service may have many. */
    private ExecutorService workers() {
        ThreadPoolExecutor workers = new ThreadPoolExecutor(
                properties.workers(),
                properties.workers(),
                IDLE_WORKER_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                Threads.daemons("reconciler"));
        workers.allowCoreThreadTimeOut(true);
        return workers;
    }
}
