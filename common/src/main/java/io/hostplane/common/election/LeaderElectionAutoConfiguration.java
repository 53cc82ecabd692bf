package io.hostplane.common.election;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.Shard;
import io.hostplane.common.client.KubernetesAutoConfiguration;
import io.hostplane.common.client.ManagementClients;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.leader.OperatorNamespace;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Election by a Lease named after the service. */
@AutoConfiguration(after = KubernetesAutoConfiguration.class)
@EnableConfigurationProperties(LeaderElectionProperties.class)
public final class LeaderElectionAutoConfiguration {
    @Bean
    @ConditionalOnMissingBean(Leadership.class)
    LeaderElection leaderElection(
            ManagementClients clients,
            LeaderElectionProperties properties,
            ServiceIdentity identity,
            Shard shard,
            Environment environment) {
        return new LeaderElection(clients, properties, identity, shard, environment);
    }

    @Bean
    @ConditionalOnMissingBean
    OperatorNamespace operatorNamespace(LeaderElectionProperties properties, KubernetesClient client) {
        return new OperatorNamespace(properties.namespaceOrDefault(client));
    }

    @Bean
    MeterBinder leadershipMetrics(Leadership leadership) {
        return registry -> Gauge.builder("hostplane.leader", () -> leadership.isLeading() ? 1 : 0)
                .description("1 while this replica holds the Lease")
                .register(registry);
    }
}
