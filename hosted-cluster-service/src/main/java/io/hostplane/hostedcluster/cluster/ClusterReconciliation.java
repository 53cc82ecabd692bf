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
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.controller.Wakeups;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.reconcile.StepResult;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.copy.Copies;
import io.hostplane.hostedcluster.cluster.infrastructure.ClusterInfrastructure;
import io.hostplane.hostedcluster.cluster.oidc.OidcPublisher;
import io.hostplane.hostedcluster.cluster.release.ReleaseChoice;
import io.hostplane.hostedcluster.cluster.release.ReleaseValidity;
import io.hostplane.hostedcluster.cluster.release.UpgradeRules;
import io.hostplane.hostedcluster.cluster.status.ClusterReport;
import io.hostplane.hostedcluster.cluster.status.IgnitionStatus;
import io.hostplane.hostedcluster.cluster.status.RepeatedAnnotations;
import io.hostplane.hostedcluster.cluster.status.SpecConditions;
import io.hostplane.hostedcluster.cluster.status.UnknownAnnotations;
import io.hostplane.hostedcluster.flavour.ClusterFlavour;
import io.hostplane.hostedcluster.platform.Platforms;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The steps of one reconciliation of a HostedCluster whose spec can be read. {@link ClusterObjects} builds what they apply. */
final class ClusterReconciliation {
    private final Reconciliation<HostedCluster> reconciliation;
    private final ClusterServices services;
    private final HostedClusterReconciler.ServedApis served;
    private final Context<HostedCluster> context;
    private final HostedCluster cluster;
    private final ClusterFlavour flavour;
    private final Problems problems;
    private final Applier applier;
    private final ControlPlaneNamespace namespace;

    // Each step leaves here what the later ones need.
    private final List<Verdict> verdicts = new ArrayList<>();
    private boolean specIsValid;
    private Copies copies;
    private boolean awaitsRegistry;
    private Optional<ReleaseChoice.Accepted> release = Optional.empty();
    private Optional<UpgradeRules.Refusal> refusedUpgrade = Optional.empty();
    private boolean hasNamespace;
    private boolean hasCopies;
    private Map<String, String> published = Map.of();
    private Optional<HostedControlPlane> observed = Optional.empty();
    private IgnitionStatus ignition;

    ClusterReconciliation(
            Reconciliation<HostedCluster> reconciliation,
            ClusterServices services,
            HostedClusterReconciler.ServedApis served) {
        this.reconciliation = reconciliation;
        this.services = services;
        this.served = served;
        this.context = reconciliation.context();
        this.cluster = reconciliation.resource();
        this.flavour = services.flavours().of(cluster);
        this.problems = reconciliation.problems();
        this.applier = reconciliation.applier();
        this.namespace = new ControlPlaneNamespace(cluster, applier);
        this.copies = Copies.none(cluster);
        this.ignition = flavour.status().unobservedIgnition();
    }

    /** The function chooses the conditions that are written. */
    List<Step> steps(Function<ClusterReport, List<Verdict>> conditionsOf) {
        List<Step> steps = new ArrayList<>(workSteps());
        steps.add(Step.status(() -> writeStatus(conditionsOf)));
        steps.add(Step.dryRunReport(this::reportDryRun));
        return steps;
    }

    /** A mistake in the spec is added to the problems and stops only what depends on it, so a running cluster is still looked after. */
    List<Step> workSteps() {
        reconciliation.obeyPause(cluster.getSpec().pausedUntil());
        return List.of(
                // Find out what the cluster should run.
                Step.of("fill in the identifiers", this::fillInIdentifiers)
                        .evenIfPaused()
                        .failsAlone(),
                Step.run("validate the spec", this::validate).evenIfPaused(),
                Step.run("read the referenced objects", this::readReferences).evenIfPaused(),
                Step.run("choose the release", this::chooseRelease).evenIfPaused(),
                // Apply that, or during a pause only the pause and the protection.
                Step.run("publish the OIDC documents", this::publishOidcDocuments)
                        .notInDryRun(),
                Step.run("mirror the pause", this::mirrorPause).evenIfPaused().failsAlone(),
                Step.run("pause the machines", this::pause).evenIfPaused().onlyIf(reconciliation::isPaused),
                Step.run("claim the namespace", this::claimNamespace),
                Step.run("copy the referenced objects", this::copyReferences).onlyIf(() -> hasNamespace),
                Step.run("apply the control plane", this::applyControlPlane)
                        .onlyIf(this::canApply)
                        .failsAlone(),
                Step.run("publish the credentials", this::publishCredentials),
                Step.run("prune", this::prune)
                        .onlyIf(() -> canApply() && problems.isEmpty())
                        .failsAlone(),
                Step.run("mirror the protection", this::mirrorProtection)
                        .evenIfPaused()
                        .failsAlone(),
                // Gather the rest of the status.
                Step.of("await the registry", this::awaitRegistry).evenIfPaused(),
                Step.run("observe the control plane", () -> observed = namespace.ownControlPlane())
                        .evenIfPaused(),
                Step.run("observe the add-ons", this::observeAddOns)
                        .evenIfPaused()
                        .onlyIf(this::hasControlPlane)
                        .notInDryRun(),
                Step.run("observe Ignition", this::observeIgnition)
                        .evenIfPaused()
                        .onlyIf(this::hasControlPlane)
                        .failsAlone());
    }

    private StepResult fillInIdentifiers() {
        Optional<String> patch = Identifiers.patchForMissing(cluster);
        if (patch.isEmpty()) {
            return StepResult.DONE;
        }
        context.getClient().resource(cluster).patch(PatchContext.of(PatchType.JSON_MERGE), patch.get());
        return StepResult.pending("the cluster with its identifiers");
    }

    private void validate() {
        Optional<String> earlierImage =
                namespace.ownControlPlane().map(HostedControlPlane::getSpec).map(HostedControlPlaneSpec::releaseImage);
        services.validator().check(cluster, earlierImage, served.routes(), problems);
        specIsValid = problems.isEmpty();
    }

    private void readReferences() {
        // Every flavour's and platform's names are reserved in every cluster.
        Set<String> reserved = new HashSet<>(services.flavours().forClusters(ClusterFlavour::reservedNames));
        Platforms.secretNames().forEach(reserved::add);
        copies = Copies.prepare(
                context,
                flavour.copyRules(),
                services.infrastructure().platform(cluster).secrets(),
                reserved,
                problems);
        verdicts.addAll(SpecConditions.of(cluster, copies, reconciliation.now()));
        verdicts.addAll(flavour.status().specConditions(cluster));
    }

    private void chooseRelease() {
        ReleaseChoice choice = flavour.resolveRelease(
                cluster, copies.pullSecret().or(this::lastPullSecret), Wakeups.of(context), problems);
        awaitsRegistry = choice instanceof ReleaseChoice.Pending;
        refusedUpgrade = flavour.refuseUpgrade(cluster, namespace.ownControlPlane(), pools());
        verdicts.add(refusedUpgrade
                .map(it -> Verdict.bad(ConditionTypes.VALID_RELEASE_IMAGE, false, it.problem()))
                .orElse(ReleaseValidity.of(choice)));
        if (specIsValid && choice instanceof ReleaseChoice.Accepted accepted) {
            release = Optional.of(refusedUpgrade.map(UpgradeRules.Refusal::kept).orElse(accepted));
        }
    }

    private void publishOidcDocuments() {
        problems.attempt(() -> services.oidc()
                        .publish(
                                context,
                                flavour.tokenKeys(cluster),
                                namespace.ownControlPlane().isPresent(),
                                problems))
                .orElseGet(() -> OidcPublisher.asLastReported(cluster))
                .ifPresent(verdicts::add);
    }

    /** This is a patch, since an apply would bring the rest of the spec along. So it takes a patch to end the pause, too. */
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

    /** Pauses Cluster API. The parts of the status that the skipped steps would give stay as they are. */
    private void pause() {
        if (namespace.ownControlPlane().isPresent()) {
            problems.run(() -> services.infrastructure().pause(context, applier));
        }
        OidcPublisher.asLastReported(cluster).ifPresent(verdicts::add);
        published = PublishedSecret.asLastReported(cluster);
    }

    /** A cluster with a problem gets no new namespace, but keeps the one that it has. */
    private void claimNamespace() {
        Optional<Map<String, String>> labels =
                release.flatMap(it -> problems.attempt(() -> flavour.namespaceLabels(cluster, it)));
        if ((labels.isPresent() && problems.isEmpty()) || namespace.wasClaimed()) {
            hasNamespace = problems.run(() -> namespace.claim(labels));
        }
    }

    private void copyReferences() {
        hasCopies = copies.apply(applier, problems);
    }

    private boolean canApply() {
        return hasCopies && release.isPresent();
    }

    /** Applies the HostedControlPlane, and then all that runs beside it. */
    private void applyControlPlane() {
        ClusterInfrastructure infrastructure = services.infrastructure();
        ReleaseChoice.Accepted accepted = release.orElseThrow();
        HostedControlPlane controlPlane = applier.createOrUpdate(ClusterObjects.controlPlane(
                cluster,
                flavour,
                flavour.releaseImage(cluster, accepted),
                infrastructure.controlPlanePlatform(cluster),
                flavour.baseDomain(cluster, context.getClient()),
                copies.renamed(),
                pools(),
                namespace.ownControlPlane()));
        Optional<String> ignitionEndpoint = flavour.infrastructureIgnition(context, served.routes());
        Verdict credentials = infrastructure.applyCredentials(cluster, flavour, applier, problems);
        List<Verdict> components = flavour.applyComponents(context, controlPlane, accepted, applier, problems);
        infrastructure.apply(context, controlPlane, ignitionEndpoint, applier, problems);
        verdicts.add(credentials);
        verdicts.addAll(components);
        services.addOns().forEach(addOn -> problems.run(() -> addOn.apply(context, applier)));
        flavour.afterApply(context, controlPlane, applier);
    }

    private void publishCredentials() {
        published = PublishedSecret.applyAll(context, namespace.ownControlPlane(), applier, problems);
    }

    private void prune() {
        HostedControlPlane controlPlane = namespace.ownControlPlane().orElseThrow();
        applier.prune(object -> !flavour.mayStillNeed(object, controlPlane));
    }

    /** The policy that guards the namespace reads this annotation. It is a patch, so that no pause or wrong spec delays it. */
    private void mirrorProtection() {
        boolean wanted = Metadata.isProtected(cluster);
        namespace
                .ownControlPlane()
                .filter(controlPlane -> Metadata.isProtected(controlPlane) != wanted)
                .ifPresent(controlPlane ->
                        applier.patch(controlPlane, MergePatch.annotation(Metadata.PROTECT, wanted ? "true" : null)));
    }

    private StepResult awaitRegistry() {
        return awaitsRegistry ? StepResult.pending("the registry") : StepResult.DONE;
    }

    private boolean hasControlPlane() {
        return observed.isPresent();
    }

    private void observeAddOns() {
        for (ClusterAddOn addOn : services.addOns()) {
            problems.run(() -> verdicts.addAll(addOn.observe(context, applier)));
        }
    }

    private void observeIgnition() {
        ignition = flavour.observeIgnition(context, served.routes());
    }

    private void writeStatus(Function<ClusterReport, List<Verdict>> conditionsOf) {
        if (reconciliation.result() instanceof StepResult.Failed failed) {
            // The status would lose the conditions of the steps that did not run, so it stays as it is.
            problems.throwIfUnexpected();
            throw failed.problem();
        }
        ClusterReport report = new ClusterReport(
                cluster,
                flavour.status(),
                observed,
                release,
                published,
                ignition,
                verdicts,
                problems,
                reconciliation.now());
        services.statusWriter().write(context, conditionsOf.apply(report), report::status);
        observed.ifPresent(controlPlane -> RepeatedAnnotations.apply(context.getClient(), cluster, controlPlane));
    }

    private void reportDryRun(Draft draft) {
        // A refused upgrade holds nothing else up, so only a dry run counts it as a problem.
        refusedUpgrade.map(UpgradeRules.Refusal::problem).ifPresent(problems::add);
        draft.report(cluster, problems.all());
        UnknownAnnotations.of(cluster).map(Problem::message).ifPresent(draft::note);
        if (reconciliation.isPaused()) {
            draft.note("Nothing else is changed while spec.pausedUntil holds.");
        }
    }

    private List<NodePool> pools() {
        return served.nodePools()
                ? Draft.over(context, NodePool.class, context.getSecondaryResources(NodePool.class), pool -> true)
                : List.of();
    }

    private Optional<String> lastPullSecret() {
        return applier.cached(Secret.class, Names.controlPlaneNamespace(cluster), Names.PULL_SECRET)
                .filter(applier::owns)
                .flatMap(copy -> Secrets.text(copy, Names.PULL_SECRET_KEY));
    }
}
