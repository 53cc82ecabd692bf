package io.hostplane.common.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.Shard;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.cache.Informers;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.sdk.ControllerInternals;
import io.hostplane.common.sdk.ReconcileExecutor;
import io.hostplane.common.sdk.RecreatedResources;
import io.hostplane.common.sdk.StartedController;
import io.hostplane.common.shard.HandOver;
import io.hostplane.common.shard.Sharded;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.config.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.config.ControllerConfigurationOverrider;
import io.javaoperatorsdk.operator.api.monitoring.AggregatedMetrics;
import io.javaoperatorsdk.operator.api.monitoring.Metrics;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.processing.Controller;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.retry.GenericRetry;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** Starts one reconciler in an {@link Operator} of its own, so that it can start and stop apart from the others. */
final class OperatorFactory {
    private static final Duration FIRST_RETRY_DELAY = Duration.ofMillis(250);
    private static final Duration TIME_TO_FINISH_A_RECONCILE = Duration.ofSeconds(3);

    private final KubernetesClient client;
    private final ServiceIdentity identity;
    private final ControllerProperties properties;

    private final OperatorNamespace operatorNamespace;
    private final Shard shard;
    private final Clock clock;

    OperatorFactory(
            KubernetesClient client,
            ServiceIdentity identity,
            ControllerProperties properties,
            OperatorNamespace operatorNamespace,
            Shard shard,
            Clock clock) {
        this.shard = shard;
        this.clock = clock;
        this.operatorNamespace = operatorNamespace;
        this.client = client;
        this.identity = identity;
        this.properties = properties;
    }

    /** Returns once the caches are synced. */
    <P extends HasMetadata> StartedController start(
            Reconciler<P> reconciler, Metrics observer, Runnable onBrokenWatch) {
        RecreatedResources<P> recreated = new RecreatedResources<>();
        ReconcileExecutor executor = new ReconcileExecutor(properties.workers());
        Operator operator = new Operator(config -> config.withKubernetesClient(client)
                .withCloseClientOnStop(false)
                .withMetrics(new AggregatedMetrics(List.of(observer, recreated, executor)))
                .withExecutorService(executor)
                .withReconciliationTerminationTimeout(TIME_TO_FINISH_A_RECONCILE)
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
        boolean sharded = reconciler.getClass().isAnnotationPresent(Sharded.class);
        Controller<P> controller = (Controller<P>) operator.register(reconciler, config -> {
            config.withFieldManager(identity.name()).withRetry(forEver).withInformerListLimit(Informers.PAGE);
            if (sharded) {
                ignoreOtherShards(config);
            }
            if (reconciler.getClass().isAnnotationPresent(FleetController.class)) {
                config.withLabelSelector("kubernetes.io/metadata.name=" + operatorNamespace.namespace());
            }
        });
        recreated.guard(controller);
        if (sharded) {
            addHandOver(controller);
        }
        return StartedController.start(operator, controller);
    }

    /** The SDK would add its finalizer to other shards' resources before a reconcile could decline them. */
    private <P extends HasMetadata> void ignoreOtherShards(ControllerConfigurationOverrider<P> config) {
        ControllerConfiguration<P> declared = config.build();
        Predicate<P> held = resource -> shard.holds(resource, declared.getName());
        var added = declared.getInformerConfig().getOnAddFilter();
        var updated = declared.getInformerConfig().getOnUpdateFilter();
        config.withOnAddFilter(resource -> held.test(resource) && (added == null || added.accept(resource)))
                .withOnUpdateFilter((after, before) -> held.test(after) != held.test(before)
                        || (held.test(after) && (updated == null || updated.accept(after, before))));
    }

    private <P extends HasMetadata> void addHandOver(Controller<P> controller) {
        HandOver<P> handOver = new HandOver<>(shard, controller, identity, operatorNamespace, clock);
        ControllerInternals.addEventSource(controller, handOver);
        for (EventSource<?, P> source : ControllerInternals.eventSources(controller)) {
            if (source instanceof OwnedObjects<?> objects) {
                objects.leaveToOthers(handOver::isAnothers);
            }
        }
    }
}
