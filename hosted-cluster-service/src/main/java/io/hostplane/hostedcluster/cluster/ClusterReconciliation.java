package io.hostplane.hostedcluster.cluster;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.value.Pause;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.controller.Wakeups;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.copy.Copies;
import io.hostplane.hostedcluster.cluster.copy.RetiredKeys;
import io.hostplane.hostedcluster.cluster.infrastructure.ClusterInfrastructure;
import io.hostplane.hostedcluster.cluster.oidc.OidcPublisher;
import io.hostplane.hostedcluster.cluster.release.ReleaseChoice;
import io.hostplane.hostedcluster.cluster.release.ReleaseValidity;
import io.hostplane.hostedcluster.cluster.release.UpgradeRules;
import io.hostplane.hostedcluster.cluster.status.ClusterReport;
import io.hostplane.hostedcluster.cluster.status.IgnitionStatus;
import io.hostplane.hostedcluster.cluster.status.SpecConditions;
import io.hostplane.hostedcluster.flavour.ClusterFlavour;
import io.hostplane.hostedcluster.flavour.Flavours;
import io.hostplane.hostedcluster.platform.Platforms;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Orders the requests of one pass. What they contain is decided by pure functions. */
final class ClusterReconciliation {

    private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);

    private final Context<HostedCluster> context;
    private final HostedCluster cluster;
    private final Collaborators with;
    private final ClusterFlavour flavour;
    private final Problems problems;
    private final Applier applier;
    private final ControlPlaneNamespace namespace;
    private final Instant now;
    private final List<Verdict> verdicts = new ArrayList<>();

    /** What every pass works with. */
    record Collaborators(
            Flavours flavours,
            ClusterValidator validator,
            ClusterInfrastructure infrastructure,
            OidcPublisher oidc,
            List<ClusterAddOn> addOns,
            boolean routesServed,
            boolean poolsServed) {}

    ClusterReconciliation(Context<HostedCluster> context, Collaborators with, Problems problems, Instant now) {
        this.context = context;
        this.cluster = context.getPrimaryResource();
        this.with = with;
        this.flavour = with.flavours().of(cluster);
        this.problems = problems;
        this.applier = new Applier(context);
        this.namespace = new ControlPlaneNamespace(cluster, applier);
        this.now = now;
    }

    /** Empty if there is nothing new to say before the next pass, which is then on its way. */
    Optional<ClusterReport> run() {
        boolean paused = Pause.of(cluster.getSpec().pausedUntil()).holdsAt(now);
        Optional<String> identifiers = Identifiers.patchForMissing(cluster);
        if (identifiers.isPresent()
                && problems.run(() -> context.getClient().resource(cluster).patch(MERGE, identifiers.get()))) {
            return Optional.empty();
        }
        with.validator()
                .check(
                        cluster,
                        namespace
                                .ownControlPlane()
                                .map(HostedControlPlane::getSpec)
                                .map(HostedControlPlaneSpec::releaseImage),
                        with.routesServed(),
                        problems);

        boolean validSpec = problems.isEmpty();

        Copies copies =
                Copies.prepare(context, with.infrastructure().platform(cluster).secrets(), reservedNames(), problems);
        verdicts.addAll(SpecConditions.of(cluster, copies, now));
        verdicts.addAll(flavour.status().specConditions(cluster));
        ReleaseChoice choice = flavour.resolveRelease(
                cluster, copies.pullSecret().or(this::lastPullSecret), Wakeups.of(context), problems);
        Optional<UpgradeRules.Refusal> refusedUpgrade =
                flavour.refuseUpgrade(cluster, namespace.ownControlPlane(), pools());
        verdicts.add(refusedUpgrade
                .map(it -> Verdict.bad(ConditionTypes.VALID_RELEASE_IMAGE, false, it.problem()))
                .orElse(ReleaseValidity.of(choice)));
        Optional<ReleaseChoice.Accepted> release = choice instanceof ReleaseChoice.Accepted accepted && validSpec
                ? Optional.of(refusedUpgrade.map(UpgradeRules.Refusal::kept).orElse(accepted))
                : Optional.empty();

        (paused || applier.draft().isPresent() ? OidcPublisher.asLastReported(cluster) : keepOidcDocuments())
                .ifPresent(verdicts::add);
        problems.run(this::mirrorPause);
        Map<String, String> published = paused ? pause() : provision(copies, release);
        problems.run(this::mirrorProtection);
        // It holds nothing else up, so it is a problem only to a plan, which must say that the change would be refused.
        refusedUpgrade
                .filter(unused -> applier.draft().isPresent())
                .ifPresent(it -> problems.run(() -> {
                    throw it.problem();
                }));
        if (choice instanceof ReleaseChoice.Pending) {
            return Optional.empty();
        }
        Optional<HostedControlPlane> controlPlane = namespace.ownControlPlane();
        controlPlane
                .filter(unused -> applier.draft().isEmpty())
                .ifPresent(unused -> with.addOns()
                        .forEach(addOn -> problems.attempt(() -> addOn.observe(context, applier))
                                .ifPresent(verdicts::addAll)));
        IgnitionStatus ignition = flavour.status().unobservedIgnition();
        if (controlPlane.isPresent()) {
            ignition = problems.attempt(() -> flavour.observeIgnition(context, with.routesServed()))
                    .orElse(ignition);
        }
        return Optional.of(new ClusterReport(
                cluster, flavour.status(), controlPlane, release, published, ignition, verdicts, problems, now));
    }

    /** Every flavour's and platform's names are reserved in every cluster. */
    private Set<String> reservedNames() {
        Set<String> names = new HashSet<>(with.flavours().forClusters(ClusterFlavour::reservedNames));
        Platforms.secretNames().forEach(names::add);
        return names;
    }

    private List<NodePool> pools() {
        return with.poolsServed()
                ? Draft.over(context, NodePool.class, context.getSecondaryResources(NodePool.class), pool -> true)
                : List.of();
    }

    private Optional<Verdict> keepOidcDocuments() {
        return problems.attempt(() ->
                        with.oidc().keep(context, namespace.ownControlPlane().isPresent(), problems))
                .orElseGet(() -> OidcPublisher.asLastReported(cluster));
    }

    private Map<String, String> provision(Copies copies, Optional<ReleaseChoice.Accepted> release) {
        // A wrong spec gets no namespace, but a cluster that has one is still looked after.
        Optional<Map<String, String>> labels =
                release.flatMap(it -> problems.attempt(() -> flavour.namespaceLabels(cluster, it)));
        boolean hasNamespace = ((labels.isPresent() && problems.isEmpty()) || namespace.wasClaimed())
                && problems.run(() -> namespace.claim(labels));
        boolean complete = hasNamespace
                && copies.apply(applier, problems)
                && release.filter(it -> problems.run(() -> runControlPlane(copies, it)))
                        .isPresent();

        Map<String, String> published =
                PublishedSecret.keepAll(context, namespace.ownControlPlane(), applier, problems);
        if (complete && problems.isEmpty()) {
            HostedControlPlane controlPlane = namespace.ownControlPlane().orElseThrow();
            problems.run(() -> applier.prune(object -> !RetiredKeys.mayBeNeeded(object, controlPlane)));
        }
        return published;
    }

    private void runControlPlane(Copies copies, ReleaseChoice.Accepted release) {
        HostedControlPlane controlPlane = applier.createOrUpdate(ClusterObjects.controlPlane(
                cluster,
                flavour,
                flavour.releaseImage(cluster, release),
                with.infrastructure().controlPlanePlatform(cluster),
                flavour.baseDomain(cluster, context.getClient()),
                copies.renamed(),
                pools(),
                namespace.ownControlPlane()));
        Optional<String> ignitionEndpoint = flavour.infrastructureIgnition(context, with.routesServed());
        Verdict credentials = with.infrastructure().applyCredentials(cluster, flavour, applier, problems);
        List<Verdict> components = flavour.applyComponents(context, controlPlane, release, applier, problems);
        with.infrastructure().apply(context, controlPlane, ignitionEndpoint, applier, problems);
        verdicts.add(credentials);
        verdicts.addAll(components);

        with.addOns().forEach(addOn -> problems.run(() -> addOn.apply(context, applier)));
        flavour.afterApply(context, controlPlane, applier);
    }

    /** Passes the pause on to Cluster API, and changes nothing else. */
    private Map<String, String> pause() {
        if (namespace.ownControlPlane().isPresent()) {
            problems.run(() -> with.infrastructure().pause(cluster, context, applier));
        }
        return PublishedSecret.asLastReported(cluster);
    }

    /** By a patch, since an apply would bring the rest of the spec along. So it takes a patch to remove it, too. */
    private void mirrorPause() {
        String pausedUntil = cluster.getSpec().pausedUntil();
        namespace
                .ownControlPlane()
                .filter(controlPlane -> controlPlane.getSpec() != null
                        && !Objects.equals(controlPlane.getSpec().pausedUntil(), pausedUntil))
                .ifPresent(controlPlane -> applier.patch(
                        controlPlane,
                        Map.of("spec", JsonNodeFactory.instance.objectNode().put("pausedUntil", pausedUntil))));
    }

    /** For the policy that guards the control plane's namespace. By a patch, so that a pause or a wrong spec does not delay it. */
    private void mirrorProtection() {
        boolean wanted = Metadata.isProtected(cluster);
        namespace
                .ownControlPlane()
                .filter(controlPlane -> Metadata.isProtected(controlPlane) != wanted)
                .ifPresent(controlPlane ->
                        applier.patch(controlPlane, MergePatch.annotation(Metadata.PROTECT, wanted ? "true" : null)));
    }

    private Optional<String> lastPullSecret() {
        return applier.cached(Secret.class, Names.controlPlaneNamespace(cluster), Names.PULL_SECRET)
                .filter(applier::owns)
                .flatMap(copy -> Secrets.text(copy, Names.PULL_SECRET_KEY));
    }
}
