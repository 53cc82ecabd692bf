package io.hostplane.hostedcluster.platform;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.hostedcluster.fleet.OpenShiftProperties;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.platform.agent.AgentClusterPlatform;
import io.hostplane.hostedcluster.platform.agent.AgentPool;
import io.hostplane.hostedcluster.platform.aws.AwsClusterPlatform;
import io.hostplane.hostedcluster.platform.aws.AwsPool;
import io.hostplane.hostedcluster.platform.azure.AzureClusterPlatform;
import io.hostplane.hostedcluster.platform.azure.AzurePool;
import io.hostplane.hostedcluster.platform.ibmcloud.IbmCloudClusterPlatform;
import io.hostplane.hostedcluster.platform.kubevirt.KubeVirtClusterPlatform;
import io.hostplane.hostedcluster.platform.kubevirt.KubeVirtPool;
import io.hostplane.hostedcluster.platform.none.NoneClusterPlatform;
import io.hostplane.hostedcluster.platform.powervs.PowerVsClusterPlatform;
import io.hostplane.hostedcluster.platform.powervs.PowerVsPool;
import io.hostplane.hostedcluster.platform.spi.ClusterPlatform;
import io.hostplane.hostedcluster.platform.spi.PoolPlatform;
import io.hostplane.hostedcluster.platform.spi.WithoutMachines;
import java.util.List;
import java.util.stream.Stream;

/** Picks the implementation for the platform that a cluster or a pool names. */
public final class Platforms {
    private Platforms() {}

    public static ClusterPlatform of(HostedCluster cluster, OpenShiftProperties properties) {
        return switch (cluster.getSpec().platform().type()) {
            case NONE -> new NoneClusterPlatform();
            case AGENT -> new AgentClusterPlatform(cluster, properties);
            case AWS -> new AwsClusterPlatform(cluster, properties);
            case AZURE -> new AzureClusterPlatform(cluster, properties);
            case IBM_CLOUD -> new IbmCloudClusterPlatform(cluster);
            case KUBEVIRT -> new KubeVirtClusterPlatform(cluster, properties);
            case POWER_VS -> new PowerVsClusterPlatform(cluster);
        };
    }

    /** The Secrets that any platform makes. */
    public static Stream<String> secretNames() {
        return Stream.of(
                        AwsClusterPlatform.SECRETS,
                        AzureClusterPlatform.SECRETS,
                        List.of(KubeVirtClusterPlatform.CREDENTIALS))
                .flatMap(List::stream);
    }

    public static PoolPlatform of(PoolInput input) {
        return switch (input.spec().platform().type()) {
            case NONE -> new WithoutMachines(input, "None", List.of("amd64", "arm64"));
            case IBM_CLOUD -> new WithoutMachines(input, "IBMCloud", List.of("amd64", "s390x"));
            case AGENT -> new AgentPool(input);
            case AWS -> new AwsPool(input);
            case AZURE -> new AzurePool(input);
            case KUBEVIRT -> new KubeVirtPool(input);
            case POWER_VS -> new PowerVsPool(input);
        };
    }
}
