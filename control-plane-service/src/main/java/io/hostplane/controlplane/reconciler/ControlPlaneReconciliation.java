package io.hostplane.controlplane.reconciler;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.client.UnreadableResources;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.reconcile.StepResult;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.StatusWriter;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.Components;
import io.hostplane.controlplane.component.Placement;
import io.hostplane.controlplane.configuration.GuestConfiguration;
import io.hostplane.controlplane.configuration.Provided;
import io.hostplane.controlplane.hardening.Hardening;
import io.hostplane.controlplane.hardening.HardeningReport;
import io.hostplane.controlplane.operation.OperationStore;
import io.hostplane.controlplane.operation.Operations;
import io.hostplane.controlplane.operation.handler.OperationsReport;
import io.hostplane.controlplane.operation.handler.RolledOut;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.hostplane.controlplane.runtime.ControlPlaneDeployer;
import io.hostplane.controlplane.secret.ControlPlaneSecrets;
import io.hostplane.controlplane.secret.IssuedLeaves;
import io.hostplane.controlplane.secret.SafeguardStore;
import io.hostplane.controlplane.secret.SecretReconciler;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Pki;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps of one reconciliation of a control plane, and what they hand on to each other. */
final class ControlPlaneReconciliation {
    /** How often to check what no watch reports, such as a version being installed, or the Event that says why a pod is stuck. */
    static final Duration RECHECK = Duration.ofSeconds(3);

    /** Timers stand still while a machine sleeps, but certificates age, so no requeue is further away than this. */
    private static final Duration LONGEST_REQUEUE = Duration.ofHours(1);

    private final Reconciliation<HostedControlPlane> reconciliation;
    private final Context<HostedControlPlane> context;
    private final HostedControlPlane controlPlane;
    private final Applier applier;
    private final Problems problems;
    private final ControlPlaneDeployer deployer;
    private final Operations operations;
    private final Hardening hardening;
    private final StatusWriter statusWriter;
    private final Pki pki;
    private final Clock clock;

    private @Nullable OperationStore store;
    private @Nullable Settings requested;
    private Optional<Rollout> rollout = Optional.empty();
    private List<ComponentStatus> components = List.of();
    private Optional<Instant> certificatesExpire = Optional.empty();
    private Optional<RolledOut> rolledOut = Optional.empty();
    private @Nullable OperationsReport operationsReport;
    private @Nullable HardeningReport hardeningReport;

    ControlPlaneReconciliation(
            Reconciliation<HostedControlPlane> reconciliation,
            ControlPlaneDeployer deployer,
            Operations operations,
            Hardening hardening,
            StatusWriter statusWriter,
            Pki pki,
            Clock clock) {
        this.reconciliation = reconciliation;
        this.context = reconciliation.context();
        this.controlPlane = reconciliation.resource();
        this.applier = reconciliation.applier();
        this.problems = reconciliation.problems();
        this.deployer = deployer;
        this.operations = operations;
        this.hardening = hardening;
        this.statusWriter = statusWriter;
        this.pki = pki;
        this.clock = clock;
    }

    /** Most steps fail alone, because a control plane with a refused setting must still be observed, backed up and given new certificates. */
    List<Step> steps() {
        return List.of(
                Step.run("read the state", this::readState).failsAlone().evenIfPaused(),
                Step.run("store the first state", () -> store().storeIfNew()).onlyIf(this::hasState),
                Step.run("check the settings", () -> checkSettings(store().rolloutTarget()))
                        .onlyIf(this::hasState)
                        .failsAlone()
                        .evenIfPaused(),
                Step.run("roll out", this::rollOut).onlyIf(problems::isEmpty).failsAlone(),
                Step.run("isolate what runs", deployer::ensureIsolated)
                        .onlyIf(() -> rollout.isEmpty())
                        .failsAlone(),
                Step.of("observe the components", this::observe).failsAlone().evenIfPaused(),
                Step.run("publish the admin kubeconfig", this::ensureAdmin).failsAlone(),
                Step.run("renew the certificates", this::renewCertificates).onlyIf(this::hasState),
                Step.run("read when the certificates expire", this::readExpiry).evenIfPaused(),
                Step.run("advance the operations", this::advanceOperations).evenIfPaused(),
                Step.run("add the safeguards", this::advanceHardening).evenIfPaused(),
                Step.run("prune", applier::prune)
                        .onlyIf(this::isRolloutComplete)
                        .failsAlone(),
                Step.status(this::writeStatus));
    }

    /** A dry run shows the control plane as it will be once an upgrade has ended. */
    List<Step> dryRunSteps() {
        return List.of(
                Step.run("read the state", this::readState).evenIfPaused(),
                Step.run("check the settings", () -> checkSettings(store().finalTarget(this::settingsAt)))
                        .evenIfPaused(),
                Step.run("roll out", this::rollOut),
                Step.run("prune", applier::prune),
                Step.run("name the operations that would start", this::noteOperations));
    }

    private void readState() {
        UnreadableResources.requireReadable(controlPlane);
        store = operations.open(context, applier, deployer);
    }

    private void checkSettings(RolloutTarget target) {
        requested = settingsAt(target);
        store().requireData();
    }

    private void rollOut() {
        Settings asked = requireNonNull(requested);
        Settings settings = asked.with(new SafeguardStore(applier, controlPlane)
                .forRollout(store().hasData(), asked.target(), clock.instant()));
        ControlPlaneDeployer.Reservation reservation = deployer.place(settings, store().earlierAddress());
        Placement placement = reservation.placement();
        // Describing can fail, so it comes before any Secret is written: running programs reload some of their files.
        List<Component> described = Components.describe(settings, placement);
        ControlPlaneSecrets secrets = new SecretReconciler(context, applier, pki, settings, Components.certificates())
                .apply(
                        Components.certificates(settings, described),
                        placement.addresses(),
                        clock.instant(),
                        store().hasData());
        rollout = Optional.of(new Rollout(
                settings,
                described,
                deployer.runsContainers(),
                placement.addresses(),
                secrets,
                reservation.run(described, secrets)));
    }

    private StepResult observe() {
        Optional<List<ComponentStatus>> observed = deployer.observe();
        if (observed.isEmpty()) {
            reconciliation.requeueAfter(RECHECK);
            return StepResult.pending("the first health probe");
        }
        components = observed.get();
        return StepResult.DONE;
    }

    private void ensureAdmin() {
        components = hardening.ensureAdmin(context, applier, components);
    }

    /** A rollout renews the certificates itself. If it is refused or held up, the components restart with the settings that they have. */
    private void renewCertificates() {
        if (rollout.isPresent()
                && components.stream().allMatch(it -> it.failure().isEmpty())) {
            certificatesExpire = Optional.of(rollout.get().secrets().expiresAt());
            return;
        }
        // etcd must not be restarted without its data.
        if (new Problems().run(store()::requireData)) {
            problems.run(() -> {
                IssuedLeaves.Renewed renewed = leaves().renew(Components.certificates(), reconciliation.now());
                if (store().rolloutTarget().running() == RolloutTarget.Running.ALL) {
                    deployer.reload(renewed.secrets());
                }
                certificatesExpire = renewed.expiresAt();
            });
        }
    }

    /** The expiry matters most when the certificates could not be renewed. */
    private void readExpiry() {
        certificatesExpire = certificatesExpire.or(() -> leaves().expiry(Components.certificates()));
    }

    private void advanceOperations() {
        // After a problem the components may be unobserved, and no operation may take them for settled.
        if (problems.isEmpty()) {
            rolledOut = rollout.map(Rollout::forOperations);
        }
        if (store == null) {
            operationsReport = OperationsReport.asLastReported(controlPlane);
        } else if (reconciliation.isPaused()) {
            operationsReport = store.standStill();
        } else {
            operationsReport = store.advance(rolledOut, components, this::settingsAt, problems);
        }
    }

    private void advanceHardening() {
        hardeningReport = hardening.advance(context, applier, rolledOut, components, requireNonNull(operationsReport));
    }

    private void writeStatus() {
        if (reconciliation.result() instanceof StepResult.Failed failed) {
            // The steps that did not run have left no report, so the status stays and the reconciliation is retried.
            problems.throwIfUnexpected();
            throw failed.problem();
        }
        ControlPlaneReport report = new ControlPlaneReport(
                controlPlane,
                reconciliation.isPaused(),
                rollout,
                components,
                deployer.appliedFields(),
                requireNonNull(operationsReport),
                requireNonNull(hardeningReport),
                certificatesExpire,
                problems,
                reconciliation.now());
        statusWriter.write(
                context,
                Stream.concat(report.verdicts().stream(), deployer.conditions().stream())
                        .toList(),
                report::status);
        MergePatch.keepAnnotations(
                context.getClient(), controlPlane, StatusAnnotations.of(controlPlane), report.annotations());
        requeue(report);
    }

    private void requeue(ControlPlaneReport report) {
        reconciliation.requeueAfter(LONGEST_REQUEUE);
        report.operations().nextReconcile().ifPresent(this::requeueBy);
        report.hardening().nextReconcile().ifPresent(this::requeueBy);
        if (report.isFinished()) {
            requeueBy(rollout.orElseThrow().secrets().renewAt());
        } else if (!(reconciliation.isPaused() && report.allServe())) {
            requeueBy(reconciliation.now().plus(RECHECK));
        }
    }

    /** Unlike in {@link Reconciliation#requeueAt}, a time that has passed means at once. */
    private void requeueBy(Instant time) {
        reconciliation.requeueAfter(
                Collections.max(List.of(Duration.between(clock.instant(), time), Duration.ofMillis(1))));
    }

    private void noteOperations() {
        Draft draft = reconciliation.draft().orElseThrow();
        store().asked(rollout.orElseThrow().forOperations())
                .forEach(operation -> draft.note(
                        "This starts %s, whose later steps and restarts are left out.".formatted(operation.title())));
    }

    private Settings settingsAt(RolloutTarget target) {
        Provided provided = new Provided(
                read(Secret.class, GuestConfiguration.secretNames(controlPlane)),
                read(ConfigMap.class, GuestConfiguration.configMapNames(controlPlane)));
        return Settings.of(controlPlane, provided, target, Components.ALL);
    }

    private <T extends HasMetadata> Collection<T> read(Class<T> kind, Stream<String> names) {
        String namespace = controlPlane.getMetadata().getNamespace();
        Set<ResourceID> ids = names.map(name -> new ResourceID(name, namespace)).collect(toSet());
        return ReferencedObjects.read(context, kind, "configuration", ids).values();
    }

    private IssuedLeaves leaves() {
        return new IssuedLeaves(applier, pki, controlPlane.getMetadata().getNamespace());
    }

    private boolean isRolloutComplete() {
        return rollout.isPresent() && rollout.get().complete();
    }

    private boolean hasState() {
        return store != null;
    }

    private OperationStore store() {
        return requireNonNull(store);
    }
}
