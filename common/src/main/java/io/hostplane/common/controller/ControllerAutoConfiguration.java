package io.hostplane.common.controller;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.leader.Home;
import io.hostplane.common.leader.LeaderElectionAutoConfiguration;
import io.hostplane.common.leader.Leadership;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.observation.ObservationRegistry;
import java.util.Map;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.info.InfoContributor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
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
            Home home,
            ApiDiscovery discovery,
            ObjectProvider<StandDown> standDowns) {
        Operators operators = new Operators(
                client,
                identity,
                properties,
                new ReconcileObserver(observations.getIfAvailable(() -> ObservationRegistry.NOOP)),
                home);
        return new Controllers(reconcilers
                .orderedStream()
                .map(reconciler -> new ManagedController(
                        reconciler,
                        operators,
                        leadership,
                        discovery,
                        standDowns.stream().toList()))
                .toList());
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
