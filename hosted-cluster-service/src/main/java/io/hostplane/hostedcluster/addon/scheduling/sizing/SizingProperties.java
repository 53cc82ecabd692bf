package io.hostplane.hostedcluster.addon.scheduling.sizing;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Cluster sizing.
 *
 * @param enabled Whether clusters are given sizes, by the ClusterSizingConfiguration cluster.
 */
@ConfigurationProperties(prefix = "hostplane.sizing", ignoreUnknownFields = false)
public record SizingProperties(@DefaultValue("false") boolean enabled) {}
