package io.hostplane.hostedcluster.fleet;

import io.hostplane.common.Checks;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How OpenShift releases are run.
 *
 * @param enabled Whether OpenShift releases are run. The chart sets it from openshift.enabled, with the permissions that it takes.
 * @param clusterMonitoring Whether the Prometheus of an OpenShift management cluster may scrape the control planes.
 * @param agentProviderImage The Cluster API provider of platform Agent, which releases don't hold.
 * @param kubevirtProviderImage The Cluster API provider of platform KubeVirt, for releases that don't hold one.
 * @param azureKeyVaultClientId The managed identity that reads Azure clusters' key vaults. Unset, the node's own does.
 * @param controlPlaneOperatorImage The control-plane operator of releases that don't hold one.
 * @param privatePlatform Where clusters may have private endpoints.
 * @param managedService The managed service that control-plane operators are told they run in, such as ARO-HCP.
 * @param ciDebugOutput Whether control-plane operators log what they change.
 * @param cvoMetricsAccess Whether cluster-version operators may query the management cluster's Prometheus.
 * @param certRotationScale What a day is to the rotation of a payload's certificates. At most 24h.
 * @param etcdRecovery Whether a member of an OpenShift cluster's etcd that has lost its data is replaced, and etcd's space is given back.
 */
@ConfigurationProperties(prefix = "hostplane.openshift", ignoreUnknownFields = false)
public record OpenShiftProperties(
        @DefaultValue("true") boolean enabled,
        @DefaultValue("false") boolean clusterMonitoring,

        @DefaultValue("quay.io/edge-infrastructure/cluster-api-provider-agent:latest")
        String agentProviderImage,

        @Nullable String kubevirtProviderImage,
        @Nullable String azureKeyVaultClientId,
        @Nullable String controlPlaneOperatorImage,
        @DefaultValue("none") PrivatePlatform privatePlatform,
        @DefaultValue("") String managedService,
        @DefaultValue("false") boolean ciDebugOutput,
        @DefaultValue("false") boolean cvoMetricsAccess,
        @DefaultValue("24h") Duration certRotationScale,
        @DefaultValue("false") boolean etcdRecovery) {
    /** The platforms whose private endpoints can be made. */
    public enum PrivatePlatform {
        NONE,
        AWS
    }

    public OpenShiftProperties {
        managedService = managedService.strip().toUpperCase(Locale.ROOT);
        Checks.require(
                managedService.matches("[-\\w]*"),
                "hostplane.openshift.managed-service must be a name such as ARO-HCP.");
        Checks.requireAtLeast(Duration.ofSeconds(1), certRotationScale, "hostplane.openshift.cert-rotation-scale");
        Checks.require(
                certRotationScale.compareTo(Duration.ofDays(1)) <= 0,
                "hostplane.openshift.cert-rotation-scale must be at most 24h.");
    }
}
