package io.hostplane.hostedcluster.nodepool;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.api.value.Pause;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.client.UnreadableResources;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.common.tenant.TenantProperties;
import io.hostplane.hostedcluster.cluster.release.PoolReleases;
import io.hostplane.hostedcluster.cluster.status.SpecConditions;
import io.hostplane.hostedcluster.clusterapi.ClusterApi;
import io.hostplane.hostedcluster.flavour.Flavours;
import io.hostplane.hostedcluster.flavour.PoolFlavour;
import io.hostplane.hostedcluster.hypershift.takeover.Inheritance;
import io.hostplane.hostedcluster.nodepool.boot.BootConfig;
import io.hostplane.hostedcluster.nodepool.boot.BootSecrets;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.nodepool.boot.Sources;
import io.hostplane.hostedcluster.nodepool.machine.Amounts;
import io.hostplane.hostedcluster.nodepool.machine.Machinery;
import io.hostplane.hostedcluster.nodepool.machine.PoolMachines;
import io.hostplane.hostedcluster.platform.Platforms;
import io.hostplane.hostedcluster.platform.kubevirt.VirtualMachinePrivileges;
import io.hostplane.hostedcluster.platform.spi.PoolPlatform;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.hostedcluster.resource.Minor;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Orders the requests of one pass. Whatever is wrong with the spec, the last good version stays bootable. */
final class NodePoolReconciliation {
    /**
     * What every pass works with.
     *
     * @param served the kinds of Cluster API and its providers that are cached
     */
    record Collaborators(
            Flavours flavours,
            TenantProperties tenants,
            ClusterApi clusterApi,
            Set<Class<? extends ExternalResource>> served) {}

    private final Context<NodePool> context;
    private final NodePool pool;
    private final Collaborators with;
    private final Problems problems;
    private final Findings findings;
    private final Applier applier;
    private final Sources sources;
    private final Instant now;
    private final List<Instant> due = new ArrayList<>();

    NodePoolReconciliation(Context<NodePool> context, Collaborators with, Problems problems, Instant now) {
        this.context = context;
        this.pool = context.getPrimaryResource();
        this.with = with;
        this.problems = problems;
        this.findings = new Findings(problems);
        this.applier = new Applier(context);
        this.sources = new Sources(context);
        this.now = now;
    }

    /** Empty while a registry is asked, whose answer brings a pass. Throws a {@link Problem} if the pool has no cluster. */
    Optional<PoolReport> run() {
        UnreadableResources.requireReadable(pool);
        HostedCluster cluster = sources.require(
                HostedCluster.class,
                "spec.clusterName",
                pool.getMetadata().getNamespace(),
                pool.getSpec().clusterName());
        UnreadableResources.requireReadable(cluster);
        HostedControlPlane controlPlane = controlPlane(cluster);
        String namespace = controlPlane.getMetadata().getNamespace();
        PoolFlavour flavour = with.flavours().ofPoolsIn(cluster);

        Optional<Optional<PoolReleases.Choice>> answer =
                findings.judge(ConditionTypes.VALID_RELEASE_IMAGE, "The release can be run.", () -> {
                    PoolReleases.requireFlavourOf(cluster, pool);
                    return flavour.resolveRelease(context, cluster, applier);
                });
        if (answer.filter(Optional::isEmpty).isPresent()) {
            return Optional.empty();
        }
        Optional<PoolReleases.Choice> release =
                answer.flatMap(known -> known).filter(it -> mayRun(cluster, it.version()));
        PoolInput input = new PoolInput(
                pool,
                cluster,
                controlPlane,
                release.flatMap(PoolReleases.Choice::image),
                release.map(PoolReleases.Choice::operatorLabels).orElse(Map.of()));
        boolean paused = isPaused(cluster);
        PoolMachines machines = PoolMachines.of(context, with.clusterApi().version(), namespace);
        Optional<Machinery> machinery = Platforms.of(input).makesMachines()
                        && with.served().containsAll(with.clusterApi().version().poolKinds())
                ? Optional.of(new Machinery(input, flavour, with.clusterApi(), applier, machines))
                : Optional.empty();

        BootSecrets secrets = new BootSecrets(input, flavour.tokenLabels(), applier, now);
        Optional<BootConfig> boot = release.flatMap(unused -> findings.judge(
                PoolConditions.VALID_MACHINE_CONFIG, "spec.config, the labels and the taints are valid.", () -> {
                    PoolChecks.nodes(pool);
                    return flavour.boot(context, input, machinery.flatMap(Machinery::userData));
                }));
        Optional<BootConfig> kept = boot.filter(it -> !paused && problems.run(() -> secrets.keepToken(it)));
        Optional<String> served =
                kept.flatMap(it -> problems.attempt(() -> flavour.publishHash(input, it, secrets, applier)));
        boolean held = kept.isPresent() && !served.equals(kept.map(BootConfig::hash));
        if (release.isPresent()) {
            findings.check(
                    PoolConditions.VALID_TUNING_CONFIG,
                    "spec.tuningConfig is valid.",
                    () -> flavour.applyTuning(context, input, applier, paused));
        }
        // Under a pause too: the tokens go on rotating, and the user data would lock new machines out.
        findings.judge(
                        ConditionTypes.IGNITION_AVAILABLE,
                        "The user data leads to the cluster's Ignition endpoint.",
                        () -> flavour.ignitionEndpoint(sources, cluster).orElseThrow(() -> noIgnitionEndpoint(cluster)))
                .ifPresent(endpoint -> problems.run(() -> secrets.keepUserData(endpoint, boot)));
        Optional<Secret> token = secrets.token(boot);

        Optional<List<ExternalResource>> platformObjects = release.flatMap(unused -> judgePlatform(input))
                .filter(objects -> problems.run(
                        () -> VirtualMachinePrivileges.require(cluster, objects, applier.owned(), with.tenants())));
        machinery.ifPresent(it -> problems.run(() -> it.setPaused(paused)));
        if (!paused) {
            machinery.ifPresent(it -> keepMachines(
                    input,
                    it,
                    kept.filter(
                            config -> !held && secrets.userData(config.hash()).isPresent()),
                    platformObjects,
                    PoolReport.hasReached(input, token)));
            Set<String> bootable = new HashSet<>(machines.bootableUserData());
            machinery.flatMap(Machinery::userData).ifPresent(bootable::add);
            served.ifPresent(hash -> bootable.add(BootNames.userDataSecret(input.name(), hash)));
            problems.run(() -> secrets.retire(kept.map(BootConfig::hash), bootable, machines.heldUserData())
                    .ifPresent(due::add));
        }
        machinery.ifPresent(unused -> judgeClusterApi(cluster));
        CountedNodes nodes = new CountedNodes(flavour.countNodes(sources, input, problems));
        release.ifPresent(it -> judgeKubelets(cluster, nodes, it.version()));
        return Optional.of(new PoolReport(
                input,
                flavour,
                boot,
                held,
                token,
                machinery.map(Machinery::report),
                nodes,
                findings.all(),
                problems.combined()));
    }

    /** When the next pass is due, unless only an event need bring one. */
    Optional<Instant> next() {
        return due.stream().filter(now::isBefore).min(Comparator.naturalOrder());
    }

    /** Two clusters can ask for one namespace, so its control plane must name this one. */
    private HostedControlPlane controlPlane(HostedCluster cluster) {
        return sources.find(
                        HostedControlPlane.class,
                        "the control plane",
                        Names.controlPlaneNamespace(cluster),
                        cluster.getMetadata().getName())
                .filter(it -> it.getSpec() != null
                        && !it.isMarkedForDeletion()
                        && cluster.getSpec().infraID() != null
                        && Metadata.annotation(it, Metadata.CLUSTER).equals(Optional.of(Metadata.key(cluster))))
                .orElseThrow(() -> new Problem(
                        Reasons.WAITING_FOR_AVAILABLE,
                        "%s has no control plane. Its conditions say why.".formatted(Metadata.describe(cluster))));
    }

    /** A pool that its cluster has left behind goes on as it is. */
    private boolean mayRun(HostedCluster cluster, String version) {
        // A pool that moves with its cluster waits for it, and a draft looks past that.
        if (applier.draft().isPresent()
                && pool.getSpec().release().equals(cluster.getSpec().release())) {
            return true;
        }
        return findings.check(
                        PoolConditions.SUPPORTED_SKEW,
                        "The control plane supports workers of this version.",
                        () -> PoolReleases.requireSupportedSkew(cluster, version))
                || PoolReport.lastVersion(pool).equals(Optional.of(version));
    }

    /** It holds nothing up, since a rollout is what mends it. A fault of the spec comes first. */
    private void judgeKubelets(HostedCluster cluster, CountedNodes nodes, String wanted) {
        if (findings.holds(PoolConditions.SUPPORTED_SKEW)) {
            PoolReleases.running(cluster)
                    .flatMap(KubernetesVersion::parse)
                    .flatMap(running ->
                            nodes.counts().flatMap(counts -> new KubeletSkew(counts, running, wanted).problem()))
                    .ifPresent(problem -> findings.add(Findings.failed(PoolConditions.SUPPORTED_SKEW, problem)));
        }
    }

    /** It holds nothing up: the machines come once the cluster's controllers can start. */
    private void judgeClusterApi(HostedCluster cluster) {
        Optional.ofNullable(cluster.status().version())
                .map(status -> status.desired().version())
                .flatMap(version -> new Problems().attempt(() -> Minor.of(version)))
                .flatMap(release -> with.clusterApi().missingFor(cluster, release))
                .ifPresent(problem -> findings.add(Findings.failed(ConditionTypes.PAYLOAD_APIS_SERVED, problem)));
    }

    private boolean isPaused(HostedCluster cluster) {
        boolean byCluster = Pause.of(cluster.getSpec().pausedUntil()).holdsAt(now);
        Stream.of(pool.getSpec().pausedUntil(), cluster.getSpec().pausedUntil())
                .forEach(until -> Pause.of(until).end().ifPresent(due::add));
        findings.add(
                byCluster
                        ? Verdict.neutral(
                                ConditionTypes.RECONCILIATION_ACTIVE,
                                false,
                                "ReconciliationPaused",
                                "Nothing is changed while the HostedCluster's spec.pausedUntil holds.")
                        : SpecConditions.reconciliationActive(pool.getSpec().pausedUntil(), now));
        return byCluster || Pause.of(pool.getSpec().pausedUntil()).holdsAt(now);
    }

    /** The platform's objects, if it makes machines and all is valid. */
    private Optional<List<ExternalResource>> judgePlatform(PoolInput input) {
        PoolPlatform platform = Platforms.of(input);
        boolean paced = findings.check(
                PoolConditions.UPDATE_MANAGEMENT,
                "spec.management and the time-outs are valid.",
                () -> Amounts.check(input.spec()));
        boolean fits = findings.check(
                PoolConditions.VALID_ARCHITECTURE,
                "The platform and the release have this architecture.",
                platform::checkArchitecture);
        boolean configured =
                findings.check(PoolConditions.VALID_PLATFORM_CONFIG, "spec.platform is valid.", platform::check);
        if (!configured || !platform.makesMachines()) {
            return Optional.empty();
        }
        platform.verdicts().forEach(findings::add);
        Optional<Optional<String>> image = findings.judge(
                PoolConditions.VALID_PLATFORM_IMAGE, "The platform needs no boot image.", platform::image);
        image.flatMap(it -> it)
                .ifPresent(words -> findings.add(Verdict.good(PoolConditions.VALID_PLATFORM_IMAGE, true, words)));
        return image.filter(unused -> paced && fits)
                .flatMap(unused -> findings.judge(
                        PoolConditions.VALID_TEMPLATE,
                        "The machine template is valid.",
                        () -> requireServed(platform.objects())));
    }

    private List<ExternalResource> requireServed(List<ExternalResource> objects) {
        String missing = Stream.concat(
                        with.clusterApi().version().poolKinds().stream(),
                        objects.stream().map(ExternalResource::getClass))
                .filter(kind -> !with.served().contains(kind))
                .map(HasMetadata::getFullResourceName)
                .collect(joining(", "));
        if (!missing.isEmpty()) {
            throw new Problem(
                    Reasons.CRD_NOT_INSTALLED,
                    "The management cluster does not serve %s. An OpenShift cluster needs ./install-crds for this platform, and a Kubernetes cluster Cluster API with its provider (see docs/guides/workers/workers.md)."
                            .formatted(missing));
        }
        return objects;
    }

    private void keepMachines(
            PoolInput input,
            Machinery machinery,
            Optional<BootConfig> boot,
            Optional<List<ExternalResource>> platformObjects,
            boolean reached) {
        PoolPlatform platform = Platforms.of(input);
        boolean applied = boot.isPresent()
                && platformObjects.isPresent()
                && keepGroup(input, machinery, boot.get(), platformObjects.get());
        if (!applied) {
            problems.run(machinery::keepScale);
        }
        if (machinery.group().isPresent()) {
            findings.judge(
                            PoolConditions.AUTO_REPAIR,
                            "",
                            () -> machinery.keepHealthChecks(reached, platform.isInterruptible()))
                    .ifPresent(findings::add);
        }
    }

    private boolean keepGroup(
            PoolInput input, Machinery machinery, BootConfig boot, List<ExternalResource> platformObjects) {
        PoolPlatform platform = Platforms.of(input);
        Optional<PoolPlatform.EarlierTemplate> earlier =
                platform.earlierTemplate().filter(it -> machinery.uses(boot, it.template()));
        return findings.check(
                PoolConditions.VALID_TEMPLATE,
                "The machine template is valid."
                        + earlier.map(it -> " " + it.note()).orElse("").stripTrailing(),
                () -> machinery.keep(
                        boot,
                        earlier.map(it -> List.of(it.template())).orElse(platformObjects),
                        platform.machineLabels(),
                        new Inheritance(context, input)));
    }

    private static Problem noIgnitionEndpoint(HostedCluster cluster) {
        return new Problem(
                Reasons.IGNITION_ENDPOINT_MISSING,
                "There is no user data while the HostedCluster has no Ignition endpoint. "
                        + Condition.find(cluster.status().conditions(), ConditionTypes.IGNITION_AVAILABLE)
                                .filter(it -> !it.holds())
                                .map(Condition::message)
                                .orElse("Is ignition-service running?"));
    }
}
