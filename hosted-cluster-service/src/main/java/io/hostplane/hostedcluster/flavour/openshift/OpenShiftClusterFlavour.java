package io.hostplane.hostedcluster.flavour.openshift;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.api.value.Flavour;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.copy.CopyRules;
import io.hostplane.hostedcluster.cluster.oidc.KeySource;
import io.hostplane.hostedcluster.cluster.release.ReleaseChoice;
import io.hostplane.hostedcluster.cluster.release.RunningControlPlanes;
import io.hostplane.hostedcluster.cluster.status.FlavourStatus;
import io.hostplane.hostedcluster.cluster.status.IgnitionStatus;
import io.hostplane.hostedcluster.flavour.ClusterFlavour;
import io.hostplane.hostedcluster.flavour.openshift.payload.OpenShiftOperator;
import io.hostplane.hostedcluster.flavour.openshift.release.OpenShiftReleases;
import io.hostplane.hostedcluster.fleet.OpenShiftProperties;
import io.hostplane.hostedcluster.platform.spi.ClusterPlatform;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.support.workload.PodOptions;
import io.hostplane.text.KubernetesJson;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** An OpenShift cluster. This service deploys the release's operator, which runs the control plane. */
@Component
final class OpenShiftClusterFlavour implements ClusterFlavour {
    private static final String HYPERSHIFT = Metadata.GROUP + "/";
    private static final int ETCD_MEMBERS = 3;

    private final OpenShiftProperties properties;
    private final OpenShiftReleases releases;
    private final OpenShiftOperator operator;
    private final PodSecurity podSecurity;
    private final KubernetesClient client;

    OpenShiftClusterFlavour(
            OpenShiftProperties properties,
            OpenShiftReleases releases,
            OpenShiftOperator operator,
            PodSecurity podSecurity,
            KubernetesClient client) {
        this.properties = properties;
        this.releases = releases;
        this.operator = operator;
        this.podSecurity = podSecurity;
        this.client = client;
    }

    @Override
    public Flavour flavour() {
        return Flavour.OPENSHIFT;
    }

    @Override
    public List<Class<? extends HasMetadata>> cachedKinds() {
        List<Class<? extends HasMetadata>> kinds = new ArrayList<>();
        if (properties.enabled()) {
            kinds.addAll(ClusterPlatform.OPENSHIFT_KINDS);
            kinds.add(ExternalResource.PodMonitor.class);
            kinds.addAll(OpenShiftOperator.BUILT_IN_KINDS);
        }
        return kinds;
    }

    @Override
    public List<Class<? extends HasMetadata>> metadataOnlyKinds() {
        return OpenShiftOperator.BUILT_IN_KINDS;
    }

    @Override
    public List<EventSource<?, HostedCluster>> eventSources(
            EventSourceContext<HostedCluster> context, boolean routesServed) {
        List<EventSource<?, HostedCluster>> sources = new ArrayList<>(operator.eventSources(context));
        if (properties.enabled()) {
            sources.add(new ReferencedObjects<>(context, Deployment.class));
            sources.add(new ReferencedObjects<>(context, Service.class));
            if (routesServed) {
                sources.add(new ReferencedObjects<>(context, Route.class));
            }
        }
        return sources;
    }

    @Override
    public Set<String> reservedNames() {
        return operator.reservedNames();
    }

    @Override
    public CopyRules copyRules() {
        return CopyRules.OPENSHIFT;
    }

    @Override
    public KeySource tokenKeys(HostedCluster cluster) {
        return new KeySource(Names.controlPlaneNamespace(cluster), "sa-signing-key", "service-account.pub");
    }

    @Override
    public void checkSpec(HostedCluster cluster, boolean routesServed, Problems problems) {
        OpenShiftChecks.run(cluster, routesServed, problems);
    }

    @Override
    public void checkHosting(HostedCluster cluster, Problems problems) {
        problems.run(() -> podSecurity.check(cluster));
        problems.run(() -> PodOptions.of(cluster));
        if (properties.enabled()) {
            problems.run(() -> OpenShiftChecks.protectNodes(cluster, ApiReader.of(client)));
        }
    }

    @Override
    public boolean mayAskForSharedIngress() {
        return false;
    }

    @Override
    public void checkRelease(HostedCluster cluster, Problems problems) {
        releases.check(cluster, problems);
    }

    @Override
    public ReleaseChoice resolveRelease(
            HostedCluster cluster, Optional<String> pullSecret, Runnable whenKnown, Problems problems) {
        return releases.resolve(cluster, pullSecret, whenKnown, problems);
    }

    @Override
    public Map<String, String> namespaceLabels(HostedCluster cluster, ReleaseChoice.Accepted release) {
        String level = podSecurity.securityLevel(cluster, release.openShift().orElseThrow());
        Map<String, String> labels = new TreeMap<>();
        List.of("enforce", "audit", "warn")
                .forEach(mode -> labels.put(RunningControlPlanes.POD_SECURITY + mode, level));
        // OpenShift would otherwise overwrite those three.
        labels.put("security.openshift.io/scc.podSecurityLabelSync", "false");
        labels.put(Metadata.GROUP + "/monitoring", "true");
        if (properties.clusterMonitoring()) {
            labels.put("openshift.io/cluster-monitoring", "true");
        }
        return labels;
    }

    /** The accepted release may be {@code spec.controlPlaneRelease}, which has a field of its own. */
    @Override
    public String releaseImage(HostedCluster cluster, ReleaseChoice.Accepted release) {
        return cluster.getSpec().release().image();
    }

    @Override
    public Optional<String> baseDomain(HostedCluster cluster, KubernetesClient client) {
        return operator.baseDomain(cluster, client);
    }

    @Override
    public Map<String, String> controlPlaneAnnotations(
            Map<String, String> mirrored,
            HostedCluster cluster,
            List<NodePool> pools,
            Optional<HostedControlPlane> existing) {
        Map<String, String> annotations = new TreeMap<>(mirrored);
        // The release's operator would otherwise run these components for nothing.
        if (pools.stream().allMatch(pool -> pool.getSpec().autoScaling() == null)) {
            annotations.put(HYPERSHIFT + "disable-cluster-autoscaler", "true");
        }
        if (pools.stream().noneMatch(OpenShiftClusterFlavour::usesSpotInstances)) {
            annotations.put(HYPERSHIFT + "disable-aws-node-termination-handler", "true");
        }
        return annotations;
    }

    @Override
    public Optional<String> infrastructureIgnition(Context<HostedCluster> context, boolean routesServed) {
        return IgnitionServerStatus.observe(context, routesServed).endpoint(context.getPrimaryResource());
    }

    @Override
    public void applyCredentials(ClusterPlatform platform, Consumer<HasMetadata> apply) {
        platform.operatorCredentials().forEach(apply);
        platform.outsideAccess().forEach(apply);
    }

    @Override
    public List<Verdict> applyComponents(
            Context<HostedCluster> context,
            HostedControlPlane controlPlane,
            ReleaseChoice.Accepted release,
            Applier applier,
            Problems problems) {
        return operator.apply(context, controlPlane, release.openShift().orElseThrow(), applier, problems);
    }

    /** Records that the cluster has been available. A Kubernetes cluster shows that by its completed first rollout. */
    @Override
    public void afterApply(Context<HostedCluster> context, HostedControlPlane controlPlane, Applier applier) {
        HostedCluster cluster = context.getPrimaryResource();
        if (Condition.find(controlPlane.status().conditions(), ConditionTypes.AVAILABLE)
                        .filter(Condition::holds)
                        .isPresent()
                && Metadata.annotation(cluster, Metadata.HAS_BEEN_AVAILABLE).isEmpty()) {
            MergePatch.annotate(context.getClient(), cluster, Metadata.HAS_BEEN_AVAILABLE, "true");
        }
    }

    /** The release's operator reads an earlier AES-CBC key until it has encrypted everything anew. If it reports no key, it may need any. */
    @Override
    public boolean mayStillNeed(HasMetadata object, HostedControlPlane controlPlane) {
        if (!(object instanceof Secret secret) || !secret.getData().keySet().equals(Set.of(Names.USER_KEY))) {
            return false;
        }
        List<String> inUse = Stream.ofNullable(controlPlane.status().secretEncryption())
                .flatMap(status -> Stream.of(status.activeKey(), status.targetKey()))
                .flatMap(key -> Optional.ofNullable(key)
                        .map(it -> it.aescbc())
                        .map(it -> it.secret().name())
                        .stream())
                .toList();
        return inUse.isEmpty() || inUse.contains(secret.getMetadata().getName());
    }

    @Override
    public IgnitionStatus observeIgnition(Context<HostedCluster> context, boolean routesServed) {
        return properties.enabled() ? IgnitionServerStatus.observe(context, routesServed) : IgnitionServerStatus.NONE;
    }

    @Override
    public FlavourStatus status() {
        return new OpenShiftStatus();
    }

    @Override
    public List<HasMetadata> deleteComponents(Context<HostedCluster> context, Applier applier) {
        return properties.enabled() ? operator.delete(context, applier) : List.of();
    }

    @Override
    public List<Class<? extends HasMetadata>> leftoverKinds() {
        return properties.enabled() ? List.of(Service.class) : List.of();
    }

    /** A StatefulSet leaves its claims behind. For the Kubernetes flavour, control-plane-service deletes them. */
    @Override
    public List<HasMetadata> leftoverClaims(HostedCluster cluster, KubernetesClient client) {
        if (!properties.enabled() || cluster.getSpec().etcd().unmanaged() != null) {
            return List.of();
        }
        return IntStream.range(0, ETCD_MEMBERS)
                .boxed()
                .<HasMetadata>flatMap(member -> Stream.ofNullable(client.persistentVolumeClaims()
                        .inNamespace(Names.controlPlaneNamespace(cluster))
                        .withName("data-etcd-" + member)
                        .get()))
                .toList();
    }

    private static boolean usesSpotInstances(NodePool pool) {
        return pool.getSpec().platform().type() == PlatformType.AWS
                && (Metadata.annotation(pool, HYPERSHIFT + "enable-spot").isPresent()
                        || KubernetesJson.SHARED
                                .convertValue(pool.getSpec().platform(), JsonNode.class)
                                .at("/aws/placement/marketType")
                                .asText()
                                .equals("Spot"));
    }
}
