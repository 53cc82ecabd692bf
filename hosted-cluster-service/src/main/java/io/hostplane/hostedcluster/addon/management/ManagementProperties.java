package io.hostplane.hostedcluster.addon.management;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What is done with an OpenShift management cluster's configuration.
 *
 * @param followSettings Whether Hostplane's services and OpenShift control planes use the management cluster's proxy, registry mirrors and their CAs.
 * @param routeSelector Whether to give the default IngressController a route selector that excludes the Routes meant for other routers.
 */
@ConfigurationProperties(prefix = "hostplane.management", ignoreUnknownFields = false)
public record ManagementProperties(
        @DefaultValue("true") boolean followSettings,
        @DefaultValue("true") boolean routeSelector) {}
