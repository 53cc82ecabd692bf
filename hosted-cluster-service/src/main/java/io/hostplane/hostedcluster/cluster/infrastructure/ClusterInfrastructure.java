package io.hostplane.hostedcluster.cluster.infrastructure;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.Platform;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.clusterapi.ClusterApi;
import io.hostplane.hostedcluster.clusterapi.ClusterApiProperties;
import io.hostplane.hostedcluster.flavour.ClusterFlavour;
import io.hostplane.hostedcluster.fleet.OpenShiftProperties;
import io.hostplane.hostedcluster.platform.Platforms;
import io.hostplane.hostedcluster.platform.aws.account.AwsProperties;
import io.hostplane.hostedcluster.platform.spi.ClusterPlatform;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.text.KubernetesJson;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Applies, pauses and deletes what a cluster needs on its platform: credentials, and the Cluster API Cluster. */
@Component
public final class ClusterInfrastructure {
    private static final KubernetesSerialization JSON = KubernetesJson.SHARED;

    /** It is read when the controller starts, so that it agrees with the caches. */
    private volatile ClusterApi clusterApi = ClusterApi.UNKNOWN;

    private final OpenShiftProperties properties;
    private final ClusterApiProperties clusterApiProperties;
    private final AwsProperties aws;
    private final ApiDiscovery discovery;

    ClusterInfrastructure(
            OpenShiftProperties properties,
            ClusterApiProperties clusterApiProperties,
            AwsProperties aws,
            ApiDiscovery discovery) {
        this.properties = properties;
        this.clusterApiProperties = clusterApiProperties;
        this.aws = aws;
        this.discovery = discovery;
    }

    /** Finds the served version of Cluster API when the controller starts, and returns the kinds to cache. */
    public List<Class<? extends HasMetadata>> discoverKinds() {
        List<Class<? extends HasMetadata>> kinds = new ArrayList<>(ClusterPlatform.KUBERNETES_KINDS);
        clusterApi = ClusterApi.discover(discovery, clusterApiProperties);
        kinds.add(clusterApi.version().cluster());
        return kinds.stream().filter(this::isServed).toList();
    }

    public ClusterApi clusterApi() {
        return clusterApi;
    }

    public ClusterPlatform platform(HostedCluster cluster) {
        return Platforms.of(cluster, properties);
    }

    /** Throws a {@link Problem} if the platform's settings are wrong, or the management cluster lacks what it needs. */
    public void requirePlatform(HostedCluster cluster, ClusterFlavour flavour) {
        ClusterPlatform platform = platform(cluster);
        flavour.requirePlatform(platform);
        platform.check();
        platform.checkAccount(aws);
        Optional<Problem> missing = new RequiredApis(discovery).ofPlatform(platform, clusterApi.version());
        if (missing.isPresent()) {
            throw missing.get();
        }
    }

    /** Returns the HostedControlPlane's {@code spec.platform}, for a cluster that has passed {@link #requirePlatform}. */
    public Platform controlPlanePlatform(HostedCluster cluster) {
        ObjectNode copy = JSON.convertValue(cluster.getSpec().platform(), ObjectNode.class);
        platform(cluster).adaptForControlPlane(copy);
        return JSON.convertValue(copy, Platform.class);
    }

    /** Returns the condition {@code PlatformCredentialsFound}. */
    public Verdict applyCredentials(HostedCluster cluster, ClusterFlavour flavour, Applier applier, Problems problems) {
        return new PlatformCredentials(cluster, platform(cluster), applier, this::isServed).applyAll(flavour, problems);
    }

    /** Applies the Cluster API Cluster and what it refers to, if the platform makes machines. */
    public void apply(
            Context<HostedCluster> context,
            HostedControlPlane controlPlane,
            Optional<String> ignitionEndpoint,
            Applier applier,
            Problems problems) {
        HostedCluster cluster = context.getPrimaryResource();
        ClusterPlatform platform = platform(cluster);
        if (platform.kinds().isEmpty()) {
            return;
        }
        ClusterApiCluster capiCluster = new ClusterApiCluster(cluster, clusterApi, context.getClient(), applier);
        capiCluster.retain(RequiredApis.machineKinds(platform, clusterApi.version()));
        ClusterPlatform.Addresses addresses = new ClusterPlatform.Addresses(
                Optional.ofNullable(controlPlane.status().controlPlaneEndpoint())
                        .filter(endpoint -> !endpoint.host().isEmpty()),
                ignitionEndpoint);
        problems.run(() -> capiCluster.apply(platform.name(), platform.infrastructure(addresses)));
    }

    /** Pauses the Cluster API Cluster. {@link #apply} resumes it. */
    public void pause(Context<HostedCluster> context, Applier applier) {
        HostedCluster cluster = context.getPrimaryResource();
        if (!platform(cluster).kinds().isEmpty()
                && isServed(clusterApi.version().cluster())) {
            new ClusterApiCluster(cluster, clusterApi, context.getClient(), applier).pause();
        }
    }

    /** Deletes the machines, and returns what is still awaited. The caller has made sure that the namespace is this cluster's. */
    public List<HasMetadata> delete(Context<HostedCluster> context, Applier applier) {
        HostedCluster cluster = context.getPrimaryResource();
        // An unreadable cluster has no spec, and may have had any platform.
        boolean mayHaveMachines =
                cluster.getSpec() == null || !platform(cluster).kinds().isEmpty();
        // Machines can remain although the API version that we use has just been withdrawn.
        return mayHaveMachines && clusterApi.isInstalled()
                ? new ClusterApiCluster(cluster, clusterApi, context.getClient(), applier).delete()
                : List.of();
    }

    public boolean isServed(Class<? extends HasMetadata> kind) {
        return !ExternalResource.class.isAssignableFrom(kind) || discovery.serves(kind);
    }
}
