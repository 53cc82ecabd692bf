package io.hostplane.hostedcluster.addon.management;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What is done with an OpenShift management cluster's configuration.
 *
 * @param followSettings Whether its proxy, its mirrors and their CAs reach every service and every payload.
 * @param routeSelector Whether its default IngressController is kept from the Routes that are meant for other routers.
 */
@ConfigurationProperties(prefix = "hostplane.management", ignoreUnknownFields = false)
public record ManagementProperties(
        @DefaultValue("true") boolean followSettings,
        @DefaultValue("true") boolean routeSelector) {}
