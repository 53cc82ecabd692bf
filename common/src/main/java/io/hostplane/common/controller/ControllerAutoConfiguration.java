package io.hostplane.common.controller;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.election.LeaderElectionAutoConfiguration;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.plan.ControlPlanePlanService;
import io.hostplane.common.plan.PlanEndpoint;
import io.hostplane.common.plan.DryRunner;
import io.hostplane.common.plan.PlanService;
import io.hostplane.common.Shard;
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
            OperatorNamespace home,
            Shard shard,
            ApiDiscovery discovery,
            ObjectProvider<StandDown> standDowns,
            Clock clock) {
        OperatorFactory operators = new OperatorFactory(client, identity, properties, home, shard, clock);
        return new Controllers(
                reconcilers
                        .orderedStream()
                        .filter(shard::runs)
                        .map(reconciler -> new ManagedController(
                                reconciler,
                                new ReconcileObserver(
                                        observations.getIfAvailable(() -> ObservationRegistry.NOOP), clock),
                                operators,
                                leadership,
                                discovery,
                                standDowns.stream().toList()))
                        .toList(),
                leadership);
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
    PlanService planning(DryRunner planners, KubernetesClient client) {
        return new ControlPlanePlanService(planners, client);
    }

    @Bean
    PlanEndpoint planEndpoint(PlanService planning) {
        return new PlanEndpoint(planning);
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

    /** An observation cannot describe its meters. */
    @Bean
    MeterFilter describePasses() {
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
