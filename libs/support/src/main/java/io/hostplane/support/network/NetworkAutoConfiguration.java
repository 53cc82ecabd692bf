package io.hostplane.support.network;

import io.fabric8.kubernetes.api.model.EndpointAddress;
import io.fabric8.kubernetes.api.model.EndpointAddressBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.client.KubernetesAutoConfiguration;
import io.hostplane.common.tenant.TenantProperties;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** The rule on tenants' requests. Until its first use it watches nothing. */
@AutoConfiguration(after = KubernetesAutoConfiguration.class)
@ConditionalOnBean({KubernetesClient.class, ApiDiscovery.class})
@EnableConfigurationProperties(TenantProperties.class)
public final class NetworkAutoConfiguration {
    @Bean
    @ConditionalOnMissingBean
    ManagementNetworkCache managementNetwork(KubernetesClient client, ApiDiscovery discovery, Environment environment) {
        // The chart sets both variables from the downward API.
        List<EndpointAddress> ownPod = Stream.of(environment.getProperty("OWN_POD_IPS", String[].class, new String[0]))
                .map(address -> new EndpointAddressBuilder()
                        .withIp(address)
                        .withNodeName(environment.getProperty("OWN_NODE_NAME"))
                        .build())
                .toList();
        return new ManagementNetworkCache(client, discovery, ownPod);
    }

    @Bean
    @ConditionalOnMissingBean
    Destinations destinations(TenantProperties properties, ManagementNetworkCache network) {
        return new Destinations(properties, network);
    }
}
