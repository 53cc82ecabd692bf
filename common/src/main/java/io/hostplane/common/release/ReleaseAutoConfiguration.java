package io.hostplane.common.release;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;

/** Release look-up. Until its first use it has no thread, no connection and no trust store. */
@AutoConfiguration
@EnableConfigurationProperties(ReleaseProperties.class)
public final class ReleaseAutoConfiguration {
    @Bean
    @ConditionalOnMissingBean
    Releases releases(ReleaseProperties properties) {
        return new Releases(properties);
    }
}
