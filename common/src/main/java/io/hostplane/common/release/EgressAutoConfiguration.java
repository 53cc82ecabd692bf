package io.hostplane.common.release;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.election.LeaderElectionAutoConfiguration;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.management.ManagementSettingsCache;
import io.hostplane.common.tenant.TenantProperties;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;

/** The settings for requests that leave the management cluster. All services are given them, so all validate them. */
@AutoConfiguration(after = LeaderElectionAutoConfiguration.class)
@EnableConfigurationProperties({ReleaseProperties.class, TenantProperties.class})
public final class EgressAutoConfiguration {
    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnBean(OperatorNamespace.class)
    ManagementSettingsCache managementSettings(KubernetesClient client, OperatorNamespace namespace) {
        return new ManagementSettingsCache(client, namespace);
    }
}
