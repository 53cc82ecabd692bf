package io.hostplane.hostedcluster.flavour;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.copy.CopyRules;
import io.hostplane.hostedcluster.cluster.oidc.KeySource;
import io.hostplane.hostedcluster.cluster.release.ReleaseChoice;
import io.hostplane.hostedcluster.cluster.release.UpgradeRules;
import io.hostplane.hostedcluster.cluster.status.FlavourStatus;
import io.hostplane.hostedcluster.cluster.status.IgnitionStatus;
import io.hostplane.hostedcluster.platform.spi.ClusterPlatform;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The steps of a HostedCluster's reconciliation that differ between Kubernetes and OpenShift. {@link Flavours} picks the bean. */
public interface ClusterFlavour {
    Flavour flavour();

    /** Returns the kinds that the controller must cache for this flavour, where they are served. */
    default List<Class<? extends HasMetadata>> cachedKinds() {
        return List.of();
    }

    /** Returns the kinds that are applied and never read, of which only the metadata is cached. */
    default List<Class<? extends HasMetadata>> metadataOnlyKinds() {
        return List.of();
    }

    default List<EventSource<?, HostedCluster>> eventSources(
            EventSourceContext<HostedCluster> context, boolean routesServed) {
        return List.of();
    }

    /** Returns the names of this flavour's Secrets and ConfigMaps, which no copy of a user's object may take. */
    default Set<String> reservedNames() {
        return Set.of();
    }

    CopyRules copyRules();

    /** Returns where the control plane stores the public keys of its service-account tokens. */
    KeySource tokenKeys(HostedCluster cluster);

    /** Checks what the CRD cannot, without a request. */
    void checkSpec(HostedCluster cluster, boolean routesServed, Problems problems);

    /** Throws a {@link Problem} if the flavour does not run on the platform. */
    default void requirePlatform(ClusterPlatform platform) {}

    /** Checks that the management cluster can run the control plane as the cluster asks. */
    default void checkHosting(HostedCluster cluster, Problems problems) {}

    /** Returns whether a cluster may ask for the shared router by an annotation. */
    boolean mayAskForSharedIngress();

    /** Checks the release as far as that needs no registry. */
    void checkRelease(HostedCluster cluster, Problems problems);

    /** Looks the release up, and never waits. A refusal is added to the problems, unless it follows from one of them. */
    ReleaseChoice resolveRelease(
            HostedCluster cluster, Optional<String> pullSecret, Runnable whenKnown, Problems problems);

    /** Returns why the control plane must stay on its present release, if it must. */
    default Optional<UpgradeRules.Refusal> refuseUpgrade(
            HostedCluster cluster, Optional<HostedControlPlane> controlPlane, List<NodePool> pools) {
        return Optional.empty();
    }

    Map<String, String> namespaceLabels(HostedCluster cluster, ReleaseChoice.Accepted release);

    /** Returns the HostedControlPlane's {@code spec.releaseImage}. */
    String releaseImage(HostedCluster cluster, ReleaseChoice.Accepted release);

    /** Returns a base domain for a cluster whose spec leaves it open. */
    default Optional<String> baseDomain(HostedCluster cluster, KubernetesClient client) {
        return Optional.empty();
    }

    /** Returns the HostedControlPlane's annotations: those mirrored from the cluster, and the flavour's own. */
    Map<String, String> controlPlaneAnnotations(
            Map<String, String> mirrored,
            HostedCluster cluster,
            List<NodePool> pools,
            Optional<HostedControlPlane> existing);

    /** Returns the Ignition address that the platform's infrastructure is told of. */
    default Optional<String> infrastructureIgnition(Context<HostedCluster> context, boolean routesServed) {
        return Optional.empty();
    }

    /** Applies the platform's credentials that only this flavour needs. */
    default void applyCredentials(ClusterPlatform platform, Consumer<HasMetadata> apply) {}

    /** Applies what runs beside the HostedControlPlane, and returns the conditions about it. */
    default List<Verdict> applyComponents(
            Context<HostedCluster> context,
            HostedControlPlane controlPlane,
            ReleaseChoice.Accepted release,
            Applier applier,
            Problems problems) {
        return List.of();
    }

    /** Runs last, after the infrastructure and the add-ons have been applied. */
    void afterApply(Context<HostedCluster> context, HostedControlPlane controlPlane, Applier applier);

    /** Returns whether the control plane may still read an object that the spec no longer names, which then is not pruned. */
    default boolean mayStillNeed(HasMetadata object, HostedControlPlane controlPlane) {
        return false;
    }

    IgnitionStatus observeIgnition(Context<HostedCluster> context, boolean routesServed);

    FlavourStatus status();

    /** Deletes what must go after the machines and before the HostedControlPlane, and returns what is still awaited. */
    default List<HasMetadata> deleteComponents(Context<HostedCluster> context, Applier applier) {
        return List.of();
    }

    /** Returns the kinds, besides Secret and ConfigMap, that a control plane may leave in a namespace that stays. */
    default List<Class<? extends HasMetadata>> leftoverKinds() {
        return List.of();
    }

    /** Returns the volume claims that the control plane has left in a namespace that stays. */
    default List<HasMetadata> leftoverClaims(HostedCluster cluster, KubernetesClient client) {
        return List.of();
    }
}
