package io.hostplane.hostedcluster.release;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What an OpenShift cluster's owner may choose.
 *
 * @param allowedRepositories The registries, or paths in them, that an OpenShift cluster's releases, mirrors and annotations may name. Empty allows all.
 */
@ConfigurationProperties(prefix = "hostplane.tenants", ignoreUnknownFields = false)
public record TenantProperties(@DefaultValue List<String> allowedRepositories) {}
