package io.hostplane.hostedcluster.flavour.kubernetes;

import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.api.value.Flavour;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.hostedcluster.cluster.PublishedSecret;
import io.hostplane.hostedcluster.cluster.copy.CopyRules;
import io.hostplane.hostedcluster.cluster.oidc.KeySource;
import io.hostplane.hostedcluster.cluster.release.KubernetesSupport;
import io.hostplane.hostedcluster.cluster.release.ReleaseChoice;
import io.hostplane.hostedcluster.cluster.release.ReleaseValidity;
import io.hostplane.hostedcluster.cluster.release.RunningControlPlanes;
import io.hostplane.hostedcluster.cluster.release.UpgradeRules;
import io.hostplane.hostedcluster.cluster.status.FlavourStatus;
import io.hostplane.hostedcluster.cluster.status.IgnitionStatus;
import io.hostplane.hostedcluster.flavour.ClusterFlavour;
import io.hostplane.hostedcluster.platform.spi.ClusterPlatform;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** A cluster of upstream Kubernetes. control-plane-service runs its control plane, so nothing is deployed here. */
@Component
final class KubernetesClusterFlavour implements ClusterFlavour {

    private final RunningControlPlanes deployed;

    KubernetesClusterFlavour(RunningControlPlanes deployed) {
        this.deployed = deployed;
    }

    @Override
    public Flavour flavour() {
        return Flavour.KUBERNETES;
    }

    @Override
    public CopyRules copyRules() {
        return CopyRules.KUBERNETES;
    }

    @Override
    public KeySource tokenKeys(HostedCluster cluster) {
        return new KeySource(Names.controlPlaneNamespace(cluster), "kas-service-account-keys", "verifying.pub");
    }

    @Override
    public void checkSpec(HostedCluster cluster, boolean routesServed, Problems problems) {
        KubernetesChecks.run(cluster, problems);
    }

    @Override
    public void requirePlatform(ClusterPlatform platform) {
        if (!platform.runsKubernetesFlavour()) {
            throw Problem.unsupported(
                    "spec.platform.type is %s, and the Kubernetes flavour runs on None, AWS and KubeVirt. Use an OpenShift release, or create the cluster again on one of those."
                            .formatted(platform.name()));
        }
    }

    @Override
    public boolean mayAskForSharedIngress() {
        return true;
    }

    @Override
    public void checkRelease(HostedCluster cluster, Problems problems) {
        KubernetesVersion.ofImage(cluster.getSpec().release().image())
                .ifPresent(version -> problems.run(() -> supported(cluster, version)));
    }

    @Override
    public ReleaseChoice resolveRelease(
            HostedCluster cluster, Optional<String> pullSecret, Runnable whenKnown, Problems problems) {
        return KubernetesVersion.ofImage(cluster.getSpec().release().image())
                .map(version -> problems.attempt(() -> supported(cluster, version))
                        .orElseGet(() -> ReleaseValidity.refusedBy(problems)))
                .orElseGet(() -> ReleaseValidity.refused(Reasons.INVALID_IMAGE, "spec.release.image has no version."));
    }

    @Override
    public Optional<UpgradeRules.Refusal> refuseUpgrade(
            HostedCluster cluster, Optional<HostedControlPlane> controlPlane, List<NodePool> pools) {
        return UpgradeRules.judge(cluster, controlPlane, pools);
    }

    @Override
    public Map<String, String> namespaceLabels(HostedCluster cluster, ReleaseChoice.Accepted release) {
        return Map.of(RunningControlPlanes.POD_SECURITY + "enforce", "restricted");
    }

    /** The image is the spec's, unless an upgrade to it is refused. */
    @Override
    public String releaseImage(HostedCluster cluster, ReleaseChoice.Accepted release) {
        return release.image();
    }

    @Override
    public Map<String, String> controlPlaneAnnotations(
            Map<String, String> mirrored,
            HostedCluster cluster,
            List<NodePool> pools,
            Optional<HostedControlPlane> existing) {
        Map<String, String> annotations = new LinkedHashMap<>(mirrored);
        if (cluster.hasRun() || existing.filter(HostedControlPlane::hasRun).isPresent()) {
            annotations.put(Metadata.INITIALIZED, "true");
        }
        return annotations;
    }

    @Override
    public void afterApply(Context<HostedCluster> context, HostedControlPlane controlPlane, Applier applier) {
        if (context.getPrimaryResource().getSpec().platform().type() != PlatformType.NONE) {
            PublishedSecret.applyForClusterApi(context, controlPlane, applier);
        }
    }

    @Override
    public IgnitionStatus observeIgnition(Context<HostedCluster> context, boolean routesServed) {
        return SharedIgnitionStatus.observe(context);
    }

    @Override
    public FlavourStatus status() {
        return new KubernetesStatus();
    }

    private ReleaseChoice supported(HostedCluster cluster, KubernetesVersion version) {
        KubernetesSupport.require(
                cluster,
                version,
                () -> deployed.controlPlane(cluster)
                        .filter(HostedControlPlane::hasRun)
                        .isPresent());
        return new ReleaseChoice.Accepted(cluster.getSpec().release().image(), version.number(), Optional.empty());
    }
}
