package io.hostplane.common.cloud;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.Pod;
import io.hostplane.common.client.ManagementClients;
import io.hostplane.common.leader.Leadership;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnCloudPlatform;
import org.springframework.boot.cloud.CloudPlatform;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.cloud.kubernetes.commons.PodUtils;
import org.springframework.cloud.kubernetes.commons.config.reload.ConfigurationUpdateStrategy;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Primary;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** Describes the service's pod to Spring Cloud Kubernetes, and follows the named ConfigMap and Secret. */
@AutoConfiguration
@EnableConfigurationProperties(ConfigProperties.class)
public final class CloudAutoConfiguration {
    /** An exit runs the same shutdown as SIGTERM does, which releases the Lease. The kubelet then starts the container again. */
    private static void exit() {
        System.exit(0);
    }

    @Bean
    @Primary
    @ConditionalOnCloudPlatform(CloudPlatform.KUBERNETES)
    PodUtils<Pod> downwardApiPod(ConfigurableEnvironment environment) {
        return new DownwardApiPod(environment);
    }

    @Bean
    @Conditional(OnKubernetesPropertySource.class)
    PropertyChangeDetector propertyChangeDetector(
            ConfigurableEnvironment environment,
            ConfigProperties properties,
            ManagementClients clients,
            Leadership leadership,
            ObjectProvider<ConfigurationUpdateStrategy> strategy) {
        return new PropertyChangeDetector(
                (KubernetesPropertySource)
                        requireNonNull(environment.getPropertySources().get(KubernetesPropertySource.NAME)),
                properties.checkInterval(),
                clients.readOnly(),
                leadership,
                strategy.getIfAvailable(() -> new ConfigurationUpdateStrategy("exit", CloudAutoConfiguration::exit)));
    }

    static final class OnKubernetesPropertySource implements Condition {
        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
            return context.getEnvironment() instanceof ConfigurableEnvironment environment
                    && environment.getPropertySources().contains(KubernetesPropertySource.NAME);
        }
    }
}
