package io.hostplane.hostedcluster.addon.scheduling.sizing;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Cluster sizing.
 *
 * @param enabled Whether each cluster gets a size from its number of nodes, as the ClusterSizingConfiguration named cluster defines.
 */
@ConfigurationProperties(prefix = "hostplane.sizing", ignoreUnknownFields = false)
public record SizingProperties(@DefaultValue("false") boolean enabled) {}
