package io.hostplane.hostedcluster.addon.dashboard;

import io.hostplane.api.schema.Syntax;
import io.hostplane.common.Checks;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Per-cluster dashboards.
 *
 * @param enabled Whether each cluster gets a ConfigMap with its dashboard.
 * @param namespace The namespace of the dashboards' ConfigMaps. OpenShift's console reads the default one. No dashboard is created while the namespace does not exist.
 */
@ConfigurationProperties(prefix = "hostplane.dashboards", ignoreUnknownFields = false)
public record DashboardProperties(
        @DefaultValue("false") boolean enabled,
        @DefaultValue("openshift-config-managed") String namespace) {
    public DashboardProperties {
        Checks.require(namespace.matches(Syntax.DNS_LABEL), "hostplane.dashboards.namespace must name a namespace.");
    }
}
