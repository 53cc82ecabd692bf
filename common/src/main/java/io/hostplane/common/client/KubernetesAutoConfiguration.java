package io.hostplane.common.client;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.HostplaneAutoConfiguration;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.Shard;
import io.hostplane.common.leader.Leadership;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;

/** Clients of the management cluster. */
@AutoConfiguration(after = HostplaneAutoConfiguration.class)
@EnableConfigurationProperties({KubernetesProperties.class, Shard.class})
public final class KubernetesAutoConfiguration {
    @Bean
    @ConditionalOnMissingBean
    ManagementClients managementClients(KubernetesProperties properties, ServiceIdentity identity, Shard shard) {
        return new ManagementClients(properties, identity, shard);
    }

    @Bean
    @ConditionalOnMissingBean
    KubernetesClient kubernetesClient(ManagementClients clients, Leadership leadership) {
        return clients.fenced(leadership::requireLeading);
    }

    @Bean
    @ConditionalOnMissingBean
    ApiDiscovery apiDiscovery(ManagementClients clients, KubernetesProperties properties) {
        return new ApiDiscovery(clients.impatient(properties.requestTimeout()), properties.discoveryInterval());
    }
}
