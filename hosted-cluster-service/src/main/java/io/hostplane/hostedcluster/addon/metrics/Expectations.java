package io.hostplane.hostedcluster.addon.metrics;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.v1beta1.Etcd;
import io.hostplane.api.v1beta1.HostedClusterSpec;
import io.hostplane.api.v1beta1.Kms;
import io.hostplane.api.v1beta1.NodePoolSpec;
import io.hostplane.api.v1beta1.SecretEncryption;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.api.v1beta1.platform.AwsPlatform;
import io.hostplane.api.v1beta1.platform.PlatformType;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The status that each condition has when all is well. One that has another counts as a failure. */
record Expectations(Map<String, String> statuses) {
    private static final Expectations OF_EVERY_CLUSTER = new Expectations(Map.of())
            .with(
                    "True",
                    "Available",
                    "InfrastructureReady",
                    "KubeAPIServerAvailable",
                    "IgnitionEndpointAvailable",
                    "EtcdAvailable",
                    "ValidReleaseInfo",
                    "ValidConfiguration",
                    "SupportedHostedCluster",
                    "ClusterVersionSucceeding",
                    "ClusterVersionAvailable",
                    "ClusterVersionReleaseAccepted",
                    "ReconciliationActive",
                    "ReconciliationSucceeded",
                    "ConfigOperatorReconciliationSucceeded",
                    "ValidHostedControlPlaneConfiguration",
                    "ValidReleaseImage",
                    "PlatformCredentialsFound",
                    "DataPlaneConnectionAvailable",
                    "ControlPlaneConnectionAvailable",
                    "GuestConfigured")
            .with("False", "Progressing", "Degraded", "ClusterVersionProgressing");

    private static final Expectations OF_EVERY_POOL = new Expectations(Map.of())
            .with(
                    "True",
                    "Ready",
                    "ValidReleaseImage",
                    "ValidGeneratedPayload",
                    "ValidMachineConfig",
                    "ValidTuningConfig",
                    "AllMachinesReady",
                    "AllNodesHealthy",
                    "ReconciliationActive",
                    "ReachedIgnitionEndpoint",
                    "UpdateManagementEnabled",
                    "ValidArchPlatform",
                    "SupportedVersionSkew")
            .with("False", "UpdatingVersion", "UpdatingConfig", "UpdatingPlatformMachineTemplate");

    static Expectations ofClusters(PlatformType platform) {
        return platform == PlatformType.AWS
                ? OF_EVERY_CLUSTER.with(
                        "True", "ValidOIDCConfiguration", "ValidAWSIdentityProvider", "AWSDefaultSecurityGroupCreated")
                : OF_EVERY_CLUSTER;
    }

    static Expectations of(HostedClusterSpec spec) {
        Optional<Kms> kms = Optional.ofNullable(spec.secretEncryption()).map(SecretEncryption::kms);
        AwsPlatform aws = spec.platform().aws();
        boolean named = spec.services().stream()
                .filter(entry -> entry.service() == ServicePublishing.Service.API_SERVER)
                .map(ServicePublishing::servicePublishingStrategy)
                .flatMap(strategy -> Stream.of(strategy.route(), strategy.loadBalancer()))
                .anyMatch(settings -> settings != null
                        && !requireNonNullElse(settings.hostname(), "").isEmpty());
        return ofClusters(spec.platform().type())
                .trueIf(aws != null && aws.hasPrivateEndpoint(), "AWSEndpointAvailable", "AWSEndpointServiceAvailable")
                .trueIf(kms.map(Kms::aws).isPresent(), "ValidAWSKMSConfig")
                .trueIf(kms.map(Kms::azure).isPresent(), "ValidAzureKMSConfig")
                .trueIf(spec.etcd().managementType() == Etcd.Management.UNMANAGED, "UnmanagedEtcdAvailable")
                .trueIf(named, "ExternalDNSReachable");
    }

    static Expectations ofPools(PlatformType platform) {
        return OF_EVERY_POOL
                .trueIf(
                        Set.of(PlatformType.AWS, PlatformType.KUBEVIRT, PlatformType.POWER_VS)
                                .contains(platform),
                        "ValidPlatformImage")
                .trueIf(platform == PlatformType.AWS, "AWSSecurityGroupAvailable");
    }

    static Expectations of(NodePoolSpec spec) {
        return ofPools(spec.platform().type())
                .with(spec.autoScaling() != null ? "True" : "False", "AutoscalingEnabled")
                .with(spec.management().autoRepair() ? "True" : "False", "AutorepairEnabled");
    }

    /** The label of each possible failure. */
    Stream<String> failures() {
        return statuses.keySet().stream().map(this::label);
    }

    Optional<String> failure(String type, String status) {
        String expected = statuses.get(type);
        return expected == null || expected.equals(status) ? Optional.empty() : Optional.of(label(type));
    }

    private String label(String type) {
        return ("True".equals(statuses.get(type)) ? "not_" : "") + type;
    }

    private Expectations trueIf(boolean applies, String... types) {
        return applies ? with("True", types) : this;
    }

    private Expectations with(String status, String... types) {
        Map<String, String> more = new HashMap<>(statuses);
        Stream.of(types).forEach(type -> more.put(type, status));
        return new Expectations(more);
    }
}
