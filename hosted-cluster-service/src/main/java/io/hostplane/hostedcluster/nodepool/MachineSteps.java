package io.hostplane.hostedcluster.nodepool;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.common.tenant.TenantProperties;
import io.hostplane.hostedcluster.clusterapi.ClusterApi;
import io.hostplane.hostedcluster.hypershift.takeover.Inheritance;
import io.hostplane.hostedcluster.nodepool.boot.BootConfig;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.nodepool.machine.Amounts;
import io.hostplane.hostedcluster.nodepool.machine.MachineFlavour;
import io.hostplane.hostedcluster.nodepool.machine.MachineReport;
import io.hostplane.hostedcluster.nodepool.machine.Machinery;
import io.hostplane.hostedcluster.nodepool.machine.PoolMachines;
import io.hostplane.hostedcluster.platform.Platforms;
import io.hostplane.hostedcluster.platform.kubevirt.VirtualMachinePrivileges;
import io.hostplane.hostedcluster.platform.spi.PoolPlatform;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.hostedcluster.resource.Minor;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The steps of a {@link NodePoolReconciliation} that concern the platform and Cluster API. */
final class MachineSteps {
    private static final String TEMPLATE_IS_VALID = "The machine template is valid.";

    private final Reconciliation<NodePool> reconciliation;
    private final PoolInput input;
    private final ClusterApi api;
    private final Set<Class<? extends ExternalResource>> served;
    private final ConditionChecks conditions;
    private final PoolMachines existing;
    private final PoolPlatform platform;

    /** Empty unless Cluster API makes the pool's machines. */
    private final Optional<Machinery> machinery;

    /** The machine template and what it needs. There are none until the platform has passed every check. */
    private List<ExternalResource> platformObjects = List.of();

    MachineSteps(
            Reconciliation<NodePool> reconciliation,
            PoolInput input,
            MachineFlavour flavour,
            ClusterApi api,
            Set<Class<? extends ExternalResource>> served,
            ConditionChecks conditions) {
        this.reconciliation = reconciliation;
        this.input = input;
        this.api = api;
        this.served = served;
        this.conditions = conditions;
        this.existing = PoolMachines.of(reconciliation.context(), api.version(), input.namespace());
        this.platform = Platforms.of(input);
        this.machinery =
                platform.makesMachines() && served.containsAll(api.version().poolKinds())
                        ? Optional.of(new Machinery(input, flavour, api, reconciliation.applier(), existing))
                        : Optional.empty();
    }

    PoolMachines existing() {
        return existing;
    }

    Optional<String> userData() {
        return machinery.flatMap(Machinery::userData);
    }

    Optional<MachineReport> report() {
        return machinery.map(Machinery::report);
    }

    void setPaused(boolean paused) {
        machinery.ifPresent(it -> it.setPaused(paused));
    }

    void checkPlatform(TenantProperties tenants) {
        boolean paced = conditions.check(
                PoolConditions.UPDATE_MANAGEMENT,
                "spec.management and the time-outs are valid.",
                () -> Amounts.check(input.spec()));
        boolean fits = conditions.check(
                PoolConditions.VALID_ARCHITECTURE,
                "The platform and the release have this architecture.",
                platform::checkArchitecture);
        boolean configured =
                conditions.check(PoolConditions.VALID_PLATFORM_CONFIG, "spec.platform is valid.", platform::check);
        if (!configured || !platform.makesMachines()) {
            return;
        }
        platform.verdicts().forEach(conditions::add);
        boolean hasImage = conditions.check(
                PoolConditions.VALID_PLATFORM_IMAGE,
                "The platform needs no boot image.",
                () -> platform.image()
                        .ifPresent(image ->
                                conditions.add(Verdict.good(PoolConditions.VALID_PLATFORM_IMAGE, true, image))));
        if (paced && fits && hasImage) {
            conditions.check(PoolConditions.VALID_TEMPLATE, TEMPLATE_IS_VALID, () -> {
                List<ExternalResource> objects = platform.objects();
                requireServed(objects);
                // A missing privilege is the pool's problem, and does not make the template invalid.
                if (reconciliation
                        .problems()
                        .run(() -> VirtualMachinePrivileges.require(
                                input.cluster(),
                                objects,
                                reconciliation.applier().owned(),
                                tenants))) {
                    platformObjects = objects;
                }
            });
        }
    }

    /** Without a boot configuration or a valid template, the pool only scales. */
    void apply(Optional<BootConfig> boot, boolean reachedIgnition) {
        if (machinery.isEmpty()) {
            return;
        }
        Machinery writer = machinery.get();
        if (boot.isEmpty() || platformObjects.isEmpty() || !applyGroup(writer, boot.get())) {
            reconciliation.problems().run(writer::applyScale);
        }
        if (writer.group().isPresent()) {
            conditions.check(
                    PoolConditions.AUTO_REPAIR,
                    "",
                    () -> conditions.add(writer.applyHealthChecks(reachedIgnition, platform.isInterruptible())));
        }
    }

    /** A failure here blocks nothing: the machines come once the cluster's Cluster API controllers can start. */
    void checkClusterApi() {
        if (machinery.isPresent()) {
            Optional.ofNullable(input.cluster().status().version())
                    .map(status -> status.desired().version())
                    .flatMap(version -> new Problems().attempt(() -> Minor.of(version)))
                    .flatMap(release -> api.missingFor(input.cluster(), release))
                    .ifPresent(problem ->
                            conditions.add(ConditionChecks.failed(ConditionTypes.PAYLOAD_APIS_SERVED, problem)));
        }
    }

    private boolean applyGroup(Machinery writer, BootConfig boot) {
        Optional<PoolPlatform.EarlierTemplate> earlier =
                platform.earlierTemplate().filter(it -> writer.uses(boot, it.template()));
        return conditions.check(
                PoolConditions.VALID_TEMPLATE,
                TEMPLATE_IS_VALID
                        + earlier.map(it -> " " + it.note()).orElse("").stripTrailing(),
                () -> writer.apply(
                        boot,
                        earlier.map(it -> List.of(it.template())).orElse(platformObjects),
                        platform.machineLabels(),
                        new Inheritance(reconciliation.context(), input)));
    }

    private void requireServed(List<ExternalResource> objects) {
        String missing = Stream.concat(
                        api.version().poolKinds().stream(), objects.stream().map(ExternalResource::getClass))
                .filter(kind -> !served.contains(kind))
                .map(HasMetadata::getFullResourceName)
                .collect(joining(", "));
        if (!missing.isEmpty()) {
            throw new Problem(
                    Reasons.CRD_NOT_INSTALLED,
                    "The management cluster does not serve %s. An OpenShift cluster needs ./install-crds for this platform, and a Kubernetes cluster Cluster API with its provider (see docs/guides/workers/workers.md)."
                            .formatted(missing));
        }
    }
}
