package io.hostplane.common;

import io.hostplane.pki.Pki;
import java.time.Clock;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** The beans that every controller may inject. Each gives way to one of the application's own. */
@AutoConfiguration
@EnableConfigurationProperties(PkiProperties.class)
public final class HostplaneAutoConfiguration {
    @Bean
    @ConditionalOnMissingBean
    ServiceIdentity serviceIdentity(Environment environment) {
        return ServiceIdentity.of(environment.getProperty("spring.application.name", ""));
    }

    @Bean
    @ConditionalOnMissingBean
    Clock clock() {
        return Clock.systemUTC();
    }

    @Bean
    @ConditionalOnMissingBean
    Pki pki(Clock clock, PkiProperties properties) {
        return new Pki(clock, properties.keyAlgorithm(), properties.caLifetime(), properties.certificateLifetime());
    }
}
