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
 * @param enabled Whether clusters may run OpenShift releases. The chart sets this from openshift.enabled, and grants the permissions that it needs.
 * @param clusterMonitoring Whether the Prometheus of an OpenShift management cluster may scrape the control planes.
 * @param agentProviderImage The image of the Cluster API provider for platform Agent. OpenShift releases do not include one.
 * @param kubevirtProviderImage The image of the Cluster API provider for platform KubeVirt, used if the release includes none.
 * @param azureKeyVaultClientId The client ID of the managed identity that reads Azure clusters' key vaults. If it is unset, the node's identity is used.
 * @param controlPlaneOperatorImage The image of the control-plane-operator, used if the release includes none.
 * @param privatePlatform The platform on which clusters may have private endpoints: none or aws.
 * @param managedService The name of the managed service, such as ARO-HCP. It is passed to each control-plane-operator.
 * @param ciDebugOutput Whether each control-plane-operator logs the changes that it makes.
 * @param cvoMetricsAccess Whether cluster-version operators may query the management cluster's Prometheus.
 * @param certRotationScale The duration that counts as one day when OpenShift control planes rotate their certificates. A shorter one speeds rotation up. At most 24h.
 * @param etcdRecovery Whether to repair the etcd of OpenShift clusters: a member that has lost its data is replaced, and the database is defragmented.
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
