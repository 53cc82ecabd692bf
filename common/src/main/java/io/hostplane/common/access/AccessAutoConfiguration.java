package io.hostplane.common.access;

import static java.util.stream.Collectors.toSet;

import io.hostplane.common.client.KubernetesAutoConfiguration;
import io.hostplane.common.client.KubernetesProperties;
import io.hostplane.common.client.ManagementClients;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.actuate.autoconfigure.logging.LoggersEndpointAutoConfiguration;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.logging.LoggersEndpoint;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.context.annotation.Bean;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.core.env.Environment;

/** Guards the actuator. */
@AutoConfiguration(after = KubernetesAutoConfiguration.class, before = LoggersEndpointAutoConfiguration.class)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
public final class AccessAutoConfiguration {
    /** The guard's client is not fenced by the Lease: a standby must review tokens too, and a review stores nothing. */
    @Bean
    ActuatorGuard actuatorGuard(
            ManagementClients clients,
            KubernetesProperties properties,
            Environment environment,
            ObjectProvider<Guarded> endpoints) {
        return new ActuatorGuard(
                clients.impatient(properties.requestTimeout()),
                environment
                        .getProperty("management.endpoints.web.base-path", "/actuator")
                        .replaceFirst("/$", ""),
                () -> endpoints.stream()
                        .flatMap(it -> Stream.ofNullable(AnnotationUtils.findAnnotation(it.getClass(), Endpoint.class)))
                        .map(Endpoint::id)
                        .collect(toSet()));
    }

    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnBean(LoggingSystem.class)
    @ConditionalOnAvailableEndpoint
    LoggersEndpoint loggersEndpoint(LoggingSystem loggingSystem, BeanFactory beans) {
        List<String> packages = new ArrayList<>(List.of("io.hostplane"));
        if (AutoConfigurationPackages.has(beans)) {
            packages.addAll(AutoConfigurationPackages.get(beans));
        }
        return new OwnLoggersEndpoint(loggingSystem, packages);
    }
}
