package io.hostplane.support.registry;

import io.hostplane.common.management.ManagementSettings;
import io.hostplane.common.management.ManagementSettingsCache;
import io.hostplane.common.release.ReleaseProperties;
import io.hostplane.support.network.Destinations;
import java.util.Optional;
import org.springframework.beans.factory.ObjectProvider;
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
    Releases releases(
            ReleaseProperties properties,
            ObjectProvider<ManagementSettingsCache> management,
            ObjectProvider<Destinations> destinations) {
        ManagementSettingsCache settings = management.getIfAvailable();
        return new Releases(
                properties,
                settings == null ? () -> ManagementSettings.NONE : settings,
                Optional.ofNullable(destinations.getIfAvailable()));
    }
}
