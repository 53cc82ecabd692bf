package io.hostplane.hostedcluster.nodepool;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.contract.PoolNodes;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.client.UnreadableResources;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.reconcile.StepResult;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.common.tenant.TenantProperties;
import io.hostplane.hostedcluster.cluster.release.PoolReleases;
import io.hostplane.hostedcluster.cluster.status.SpecConditions;
import io.hostplane.hostedcluster.clusterapi.ClusterApi;
import io.hostplane.hostedcluster.flavour.Flavours;
import io.hostplane.hostedcluster.flavour.PoolFlavour;
import io.hostplane.hostedcluster.nodepool.boot.BootConfig;
import io.hostplane.hostedcluster.nodepool.boot.BootSecrets;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.nodepool.boot.Sources;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.support.spec.Specs;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One reconciliation of a NodePool. Whatever is wrong with the spec, machines can still boot the last valid configuration. */
@SuppressWarnings("NullAway.Init") // A step sets the fields that the later steps read.
final class NodePoolReconciliation {
    private final Reconciliation<NodePool> reconciliation;
    private final Flavours flavours;
    private final TenantProperties tenants;
    private final ClusterApi clusterApi;
    private final Set<Class<? extends ExternalResource>> served;
    private final Context<NodePool> context;
    private final NodePool pool;
    private final Problems problems;
    private final Applier applier;
    private final Sources sources;
    private final ConditionChecks conditions;

    private HostedCluster cluster;
    private HostedControlPlane controlPlane;
    private PoolFlavour flavour;
    private PoolInput input;
    private MachineSteps machines;
    private BootSecrets secrets;
    private Optional<PoolReleases.Choice> release = Optional.empty();
    private Optional<BootConfig> boot = Optional.empty();

    /** The hash of {@link #boot}, once its token Secret is applied. */
    private Optional<String> appliedHash = Optional.empty();

    /** The hash that new machines get. It is an earlier one until the new Ignition payload is built. */
    private Optional<String> publishedHash = Optional.empty();

    private Optional<Secret> token = Optional.empty();
    private @Nullable PoolReport report;

    NodePoolReconciliation(
            Reconciliation<NodePool> reconciliation,
            Flavours flavours,
            TenantProperties tenants,
            ClusterApi clusterApi,
            Set<Class<? extends ExternalResource>> served) {
        this.reconciliation = reconciliation;
        this.flavours = flavours;
        this.tenants = tenants;
        this.clusterApi = clusterApi;
        this.served = served;
        this.context = reconciliation.context();
        this.pool = reconciliation.resource();
        this.problems = reconciliation.problems();
        this.applier = reconciliation.applier();
        this.sources = new Sources(context);
        this.conditions = new ConditionChecks(problems);
    }

    /** The status writer gets no report if a step has ended the reconciliation early. */
    List<Step> steps(Consumer<@Nullable PoolReport> writeStatus) {
        BooleanSupplier hasRelease = () -> release.isPresent();
        return List.of(
                Step.requireReadable(pool),
                Step.run("find the cluster", this::findCluster),
                Step.of("resolve the release", this::resolveRelease),
                // A pool that is upgraded with its cluster waits for it, and a dry run looks past that wait.
                Step.run("check the version skew", this::checkSkew)
                        .onlyIf(hasRelease)
                        .onlyIf(() -> !(reconciliation.isDryRun() && hasClustersRelease())),
                Step.run("obey the pauses", this::obeyPauses),
                Step.run("find the machines", this::findMachines).evenIfPaused(),
                Step.run("build the boot configuration", this::buildBoot)
                        .onlyIf(hasRelease)
                        .evenIfPaused(),
                Step.run("publish the boot configuration", () -> boot.ifPresent(this::publish))
                        .failsAlone(),
                Step.run("apply the tuning", this::applyTuning)
                        .onlyIf(hasRelease)
                        .evenIfPaused(),
                // Tokens rotate during a pause too, and user data with an old token would lock new machines out.
                Step.run("apply the user data", this::applyUserData).evenIfPaused(),
                Step.run("check the platform", () -> machines.checkPlatform(tenants))
                        .onlyIf(hasRelease)
                        .evenIfPaused(),
                Step.run("pause or resume Cluster API", () -> machines.setPaused(reconciliation.isPaused()))
                        .failsAlone()
                        .evenIfPaused(),
                Step.run("apply the machines", this::applyMachines),
                Step.run("retire old boot Secrets", this::retireSecrets).failsAlone(),
                Step.run("check Cluster API's version", () -> machines.checkClusterApi())
                        .evenIfPaused(),
                Step.run("observe the nodes", this::observe).evenIfPaused(),
                Step.run("plan the machines", this::planMachines)
                        .onlyIf(reconciliation::isDryRun)
                        .evenIfPaused(),
                Step.status(() -> writeStatus.accept(report)));
    }

    private void findCluster() {
        cluster = sources.require(
                HostedCluster.class,
                "spec.clusterName",
                pool.getMetadata().getNamespace(),
                pool.getSpec().clusterName());
        UnreadableResources.requireReadable(cluster);
        // Two clusters can map to one namespace, so the control plane there must name this cluster.
        controlPlane = sources.controlPlane(cluster)
                .filter(it -> it.getSpec() != null
                        && !it.isMarkedForDeletion()
                        && cluster.getSpec().infraID() != null
                        && Metadata.annotation(it, Metadata.CLUSTER).equals(Optional.of(Metadata.key(cluster))))
                .orElseThrow(() -> new Problem(
                        Reasons.WAITING_FOR_AVAILABLE,
                        "%s has no control plane. Its conditions say why.".formatted(Metadata.describe(cluster))));
        flavour = flavours.ofPoolsIn(cluster);
    }

    private StepResult resolveRelease() {
        boolean valid = conditions.check(ConditionTypes.VALID_RELEASE_IMAGE, "The release can be run.", () -> {
            PoolReleases.requireFlavourOf(cluster, pool);
            release = flavour.resolveRelease(context, cluster, applier);
        });
        return valid && release.isEmpty() ? StepResult.pending("the registry") : StepResult.DONE;
    }

    private boolean hasClustersRelease() {
        return pool.getSpec().release().equals(cluster.getSpec().release());
    }

    /** A pool may keep the version that it already runs, even if the cluster has moved too far ahead. */
    private void checkSkew() {
        String version = release.orElseThrow().version();
        boolean supported = conditions.check(
                PoolConditions.SUPPORTED_SKEW,
                "The control plane supports workers of this version.",
                () -> PoolReleases.requireSupportedSkew(cluster, version));
        if (!supported && !PoolReport.lastVersion(pool).equals(Optional.of(version))) {
            release = Optional.empty();
        }
    }

    private void obeyPauses() {
        reconciliation.obeyPause(cluster.getSpec().pausedUntil());
        conditions.add(
                reconciliation.isPaused()
                        ? Verdict.neutral(
                                ConditionTypes.RECONCILIATION_ACTIVE,
                                false,
                                "ReconciliationPaused",
                                "Nothing is changed while the HostedCluster's spec.pausedUntil holds.")
                        : SpecConditions.reconciliationActive(pool.getSpec().pausedUntil(), reconciliation.now()));
        reconciliation.obeyPause(pool.getSpec().pausedUntil());
    }

    private void findMachines() {
        input = new PoolInput(
                pool,
                cluster,
                controlPlane,
                release.flatMap(PoolReleases.Choice::image),
                release.map(PoolReleases.Choice::operatorLabels).orElse(Map.of()));
        machines = new MachineSteps(reconciliation, input, flavour, clusterApi, served, conditions);
        secrets = new BootSecrets(input, flavour.tokenLabels(), applier, reconciliation.now());
    }

    private void buildBoot() {
        conditions.check(
                PoolConditions.VALID_MACHINE_CONFIG, "spec.config, the labels and the taints are valid.", () -> {
                    PoolChecks.nodes(pool, flavour);
                    boot = Optional.of(flavour.boot(context, input, machines.userData()));
                });
    }

    private void publish(BootConfig config) {
        secrets.applyToken(config);
        appliedHash = Optional.of(config.hash());
        publishedHash = Optional.of(flavour.publishHash(input, config, secrets, applier));
    }

    private void applyTuning() {
        conditions.check(
                PoolConditions.VALID_TUNING_CONFIG,
                "spec.tuningConfig is valid.",
                () -> flavour.applyTuning(context, input, applier, reconciliation.isPaused()));
    }

    private void applyUserData() {
        conditions.check(
                ConditionTypes.IGNITION_AVAILABLE, "The user data leads to the cluster's Ignition endpoint.", () -> {
                    IgnitionEndpoint endpoint =
                            flavour.ignitionEndpoint(sources, cluster).orElseThrow(this::noIgnitionEndpoint);
                    problems.run(() -> secrets.applyUserData(endpoint, boot));
                });
        token = secrets.token(boot);
    }

    private void applyMachines() {
        boolean bootable = !isHeld() && appliedHash.flatMap(secrets::userData).isPresent();
        machines.apply(bootable ? boot : Optional.empty(), PoolReport.hasReached(input, token));
    }

    private void retireSecrets() {
        Set<String> bootable = new HashSet<>(machines.existing().bootableUserData());
        machines.userData().ifPresent(bootable::add);
        publishedHash.ifPresent(hash -> bootable.add(BootNames.userDataSecret(input.name(), hash)));
        secrets.retire(appliedHash, bootable, machines.existing().heldUserData())
                .ifPresent(reconciliation::requeueAt);
    }

    private void observe() {
        CountedNodes nodes = new CountedNodes(flavour.countsNodes() ? Optional.of(countNodes()) : Optional.empty());
        // An unsupported kubelet blocks nothing, since a rollout is the remedy. A skew in the spec is reported first.
        if (release.isPresent() && nodes.areCounted() && conditions.holds(PoolConditions.SUPPORTED_SKEW)) {
            PoolReleases.running(cluster)
                    .flatMap(KubernetesVersion::parse)
                    .flatMap(running -> new KubeletSkew(
                                    nodes.counts().orElseThrow(),
                                    running,
                                    release.get().version())
                            .problem())
                    .ifPresent(
                            problem -> conditions.add(ConditionChecks.failed(PoolConditions.SUPPORTED_SKEW, problem)));
        }
        report = new PoolReport(
                input, flavour, boot, isHeld(), token, machines.report(), nodes, conditions.all(), problems.combined());
    }

    private List<PoolNodes.Count> countNodes() {
        return sources.find(ConfigMap.class, "the nodes", input.namespace(), PoolNodes.CONFIG_MAP)
                .flatMap(counted -> problems.attempt(
                        () -> Specs.valid(() -> PoolNodes.read(counted)).of(input.name())))
                .orElse(List.of());
    }

    private void planMachines() {
        new MachinePlan(requireNonNull(report), reconciliation.draft().orElseThrow()).add();
    }

    private boolean isHeld() {
        return !publishedHash.equals(appliedHash);
    }

    private Problem noIgnitionEndpoint() {
        return new Problem(
                Reasons.IGNITION_ENDPOINT_MISSING,
                "There is no user data while the HostedCluster has no Ignition endpoint. "
                        + Condition.find(cluster.status().conditions(), ConditionTypes.IGNITION_AVAILABLE)
                                .filter(it -> !it.holds())
                                .map(Condition::message)
                                .orElse("Is ignition-service running?"));
    }
}
