package io.hostplane.hostedcluster.platform;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How OpenShift releases are run.
 *
 * @param enabled Whether OpenShift releases are run. The chart sets it from {@code openshift.enabled}, with the permissions that it takes.
 * @param clusterMonitoring Whether the Prometheus of an OpenShift management cluster may scrape the control planes.
 * @param agentProviderImage The Cluster API provider of platform Agent, which releases don't hold.
 * @param kubevirtProviderImage The Cluster API provider of platform KubeVirt, for releases that don't hold one.
 * @param azureKeyVaultClientId The managed identity that reads Azure clusters' key vaults. Unset, the node's own does.
 */
@ConfigurationProperties(prefix = "hostplane.openshift", ignoreUnknownFields = false)
public record OpenShiftProperties(
        @DefaultValue("true") boolean enabled,
        @DefaultValue("false") boolean clusterMonitoring,

        @DefaultValue("quay.io/edge-infrastructure/cluster-api-provider-agent:latest")
        String agentProviderImage,

        @Nullable String kubevirtProviderImage,
        @Nullable String azureKeyVaultClientId) {}
