package io.hostplane.common.controller;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Shards;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.Shard;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.election.LeaderElectionAutoConfiguration;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.plan.ControlPlanePlanService;
import io.hostplane.common.plan.DryRunner;
import io.hostplane.common.plan.PlanEndpoint;
import io.hostplane.common.plan.PlanService;
import io.hostplane.common.shard.Sharded;
import io.hostplane.common.status.StatusWriter;
import io.hostplane.common.trace.CreationTrace;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.observation.ObservationRegistry;
import java.time.Clock;
import java.util.Map;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.info.InfoContributor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.micrometer.tracing.opentelemetry.autoconfigure.SdkTracerProviderBuilderCustomizer;
import org.springframework.context.annotation.Bean;

/** Runs every {@link Reconciler} bean. */
@AutoConfiguration(after = LeaderElectionAutoConfiguration.class)
@EnableConfigurationProperties(ControllerProperties.class)
public final class ControllerAutoConfiguration {
    /** The bean's name is that of the health contributor in the readiness group. */
    @Bean
    Controllers controllers(
            ObjectProvider<Reconciler<?>> reconcilers,
            KubernetesClient client,
            ServiceIdentity identity,
            ControllerProperties properties,
            ObjectProvider<ObservationRegistry> observations,
            Leadership leadership,
            OperatorNamespace operatorNamespace,
            Shard shard,
            ApiDiscovery discovery,
            ObjectProvider<StandDown> standDowns,
            Clock clock) {
        OperatorFactory operatorFactory =
                new OperatorFactory(client, identity, properties, operatorNamespace, shard, clock);
        return new Controllers(
                reconcilers
                        .orderedStream()
                        .filter(reconciler -> runsIn(shard, reconciler))
                        .map(reconciler -> new ManagedController(
                                reconciler,
                                new ReconcileObserver(
                                        observations.getIfAvailable(() -> ObservationRegistry.NOOP), clock),
                                operatorFactory,
                                leadership,
                                discovery,
                                standDowns.stream().toList()))
                        .toList(),
                leadership);
    }

    /** A controller that is not {@link Sharded} runs in the default shard alone. */
    private static boolean runsIn(Shard shard, Reconciler<?> reconciler) {
        return shard.name().equals(Shards.DEFAULT) || reconciler.getClass().isAnnotationPresent(Sharded.class);
    }

    @Bean
    @ConditionalOnMissingBean
    StatusWriter statusWriter(Clock clock, ServiceIdentity identity) {
        return new StatusWriter(clock, identity);
    }

    @Bean
    ControllersEndpoint controllersEndpoint(Controllers controllers, Leadership leadership, ServiceIdentity identity) {
        return new ControllersEndpoint(controllers, leadership, identity);
    }

    @Bean
    ReconcileEndpoint reconcileEndpoint(Controllers controllers, Leadership leadership, Shard shard) {
        return new ReconcileEndpoint(controllers, leadership, shard);
    }

    @Bean
    @ConditionalOnMissingBean
    PlanService planService(DryRunner dryRunner, KubernetesClient client) {
        return new ControlPlanePlanService(dryRunner, client);
    }

    @Bean
    PlanEndpoint planEndpoint(PlanService planService) {
        return new PlanEndpoint(planService);
    }

    @Bean
    MeterBinder queueMetrics(Controllers controllers) {
        return registry -> controllers
                .all()
                .forEach(controller -> Gauge.builder("hostplane.queued", controller.activity()::queued)
                        .tag("controller", controller.name())
                        .description("The resources that wait for a worker")
                        .register(registry));
    }

    @Bean
    SdkTracerProviderBuilderCustomizer creationTraceIds() {
        return provider -> provider.setIdGenerator(CreationTrace.IDS);
    }

    /** Gives the meters of reconciles a description, which an observation cannot do itself. */
    @Bean
    MeterFilter describeReconciles() {
        return new MeterFilter() {
            @Override
            public Meter.Id map(Meter.Id id) {
                return id.getName().startsWith(ReconcileObserver.NAME)
                        ? new Meter.Id(
                                id.getName(),
                                Tags.of(id.getTags()),
                                id.getBaseUnit(),
                                "The passes of controllers.",
                                id.getType())
                        : id;
            }
        };
    }

    @Bean
    InfoContributor serviceInfo(ServiceIdentity identity) {
        return info -> info.withDetail("service", Map.of("name", identity.service(), "version", identity.version()));
    }
}
