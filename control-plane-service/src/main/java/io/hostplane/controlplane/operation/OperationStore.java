package io.hostplane.controlplane.operation;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.controlplane.backup.Origin;
import io.hostplane.controlplane.datastore.Datastore;
import io.hostplane.controlplane.operation.handler.EncryptionKeyRotation;
import io.hostplane.controlplane.operation.handler.OperationRunner;
import io.hostplane.controlplane.operation.handler.OperationsReport;
import io.hostplane.controlplane.operation.handler.Restore;
import io.hostplane.controlplane.operation.handler.RolledOut;
import io.hostplane.controlplane.operation.handler.Upgrade;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.hostplane.controlplane.runtime.ControlPlaneDeployer;
import io.hostplane.controlplane.runtime.EtcdStorage;
import io.hostplane.controlplane.secret.LostKeys;
import io.hostplane.controlplane.secret.Rotations;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads a control plane's {@link OperationState} at the start of a reconcile, has the operations advanced, and stores the new state last. */
public final class OperationStore {
    private final Operations operations;
    private final Context<HostedControlPlane> context;
    private final HostedControlPlane controlPlane;
    private final String namespace;
    private final Applier applier;
    private final ControlPlaneDeployer deployer;
    private OperationState state;
    private Optional<ConfigMap> stored;

    OperationStore(
            Operations operations,
            Context<HostedControlPlane> context,
            Applier applier,
            ControlPlaneDeployer deployer) {
        this.operations = operations;
        this.context = context;
        this.controlPlane = context.getPrimaryResource();
        this.namespace = controlPlane.getMetadata().getNamespace();
        this.applier = applier;
        this.deployer = deployer;
        this.stored = applier.find(ConfigMap.class, namespace, Operation.LEDGER);
        OperationState read = stored.map(OperationState::read)
                .orElseGet(() -> new InitialOperationState(controlPlane, context.getClient(), deployer.etcd()).make());
        stored.ifPresent(applier::retain);
        this.state = read.with(next -> {
            // The cluster keeps its etcd version until its next upgrade, whichever version a new cluster would get.
            read.etcdVersion().or(deployer.etcd()::describedVersion).ifPresent(next::raiseEtcdVersion);
            deployer.etcd().runningVersion().ifPresent(next::raiseEtcdVersion);
        });
    }

    /** Returns what is to run now. */
    public RolloutTarget rolloutTarget() {
        return state.rolloutTarget(
                controlPlane.getSpec().releaseImage(), new Rotations(applier, namespace).hasTwoCas());
    }

    /** Returns what is to run once an upgrade has ended. Throws a {@link Problem} if that would be refused. */
    public RolloutTarget finalTarget(Function<RolloutTarget, Settings> settingsAt) {
        String asked = controlPlane.getSpec().releaseImage();
        RolloutTarget present = rolloutTarget();
        return Upgrade.finalTarget(state, present, asked, () -> deployer.etcdPath(settingsAt.apply(present), asked));
    }

    /** Returns the operations that an annotation or a new encryption key asks for, and that have not begun. */
    public Stream<Operation> asked(RolledOut rolledOut) {
        return Stream.of(Operation.values())
                .filter(operation -> (operation == Operation.ROTATE_ENCRYPTION_KEY
                                ? EncryptionKeyRotation.request(rolledOut)
                                : operation.requestIn(controlPlane))
                        .filter(request -> state.admits(operation, request))
                        .isPresent());
    }

    /** Returns where kubeconfigs and workers expect the API server, also after a restore or the loss of the namespace. */
    public Optional<Endpoint> earlierAddress() {
        return Optional.ofNullable(controlPlane.status().controlPlaneEndpoint())
                .or(() -> Origin.known(state.address()));
    }

    /** Whether something may depend on the cluster's keys. */
    public boolean hasData() {
        return data() == EtcdStorage.Data.PRESENT || controlPlane.hasRun();
    }

    /** Throws a {@link Problem} if starting the components would put an empty etcd in the place of the cluster's data. */
    public void requireData() {
        if (state.incomplete()) {
            return;
        }
        boolean restored = state.task(Operation.RESTORE)
                        .filter(task -> task.step() == Step.RESUME)
                        .isPresent()
                || state.outcome(Operation.RESTORE)
                        .filter(OperationState.Outcome::done)
                        .isPresent();
        EtcdStorage.Data data = data();
        if (Datastore.of(controlPlane).isManaged()
                && (data == EtcdStorage.Data.LOST || (data == EtcdStorage.Data.NONE && controlPlane.hasRun()))) {
            throw new Problem(
                    Reasons.ETCD_DATA_LOST,
                    "etcd's data is missing from %s. An empty etcd is never started in its place: restore it from a backup, or delete the cluster."
                            .formatted(deployer.etcd().location()));
        }
        if (!hasData() && !restored && Restore.request(controlPlane, state).isPresent()) {
            Optional<OperationState.Outcome> refusal = state.outcome(Operation.RESTORE);
            throw refusal.isPresent() && state.task(Operation.RESTORE).isEmpty()
                    ? Problem.invalid("The cluster is to begin with a restore, which was refused. "
                            + refusal.get().message())
                    : new Problem(Reasons.WAITING_FOR_AVAILABLE, "Waiting for the restore.");
        }
        if (applier.draft().isEmpty()) {
            new KeptKeys(controlPlane, state).require();
        }
    }

    /** Call this before the first rollout, so that data without a state always means that the state was lost. */
    public void storeIfNew() {
        if (stored.isEmpty()) {
            store();
        }
    }

    /** Cancels the jobs and repeats the last report, for a reconcile of a paused control plane. */
    public OperationsReport standStill() {
        operations.cancelJobs(context);
        OperationsReport last = OperationsReport.asLastReported(controlPlane);
        Verdict backedUp = operations.backedUp(controlPlane, state);
        return new OperationsReport(
                Stream.concat(
                                last.verdicts().stream().filter(it -> !it.type().equals(backedUp.type())),
                                Stream.of(backedUp))
                        .toList(),
                last.annotations(),
                last.release(),
                Optional.empty(),
                OperationRunner.stopped(state),
                Optional.empty());
    }

    /** Moves each operation on by at most one step. If the state has changed, the report asks for the next reconcile at once. */
    public OperationsReport advance(
            Optional<RolledOut> rolledOut,
            List<ComponentStatus> components,
            Function<RolloutTarget, Settings> settingsAt,
            Problems problems) {
        state = state.with(next -> {
            earlierAddress().ifPresent(address -> next.address = address);
            LostKeys.recorded(applier, namespace).ifPresent(keys -> next.keys = keys);
        });
        OperationContext current =
                operations.observe(context, applier, deployer, state, rolledOut, components, settingsAt);
        OperationRunner.Result result = operations.advance(current, problems);
        state = result.state();
        return store()
                ? result.report().reconcilingBy(Optional.of(current.observed().now()))
                : result.report();
    }

    /** Returns whether anything has changed. */
    private boolean store() {
        ConfigMap desired = state.toConfigMap(namespace);
        boolean changed =
                stored.filter(old -> old.getData().equals(desired.getData())).isEmpty();
        // With a stale cache the write must fail, or it would take an operation back a step.
        desired.getMetadata()
                .setResourceVersion(stored.map(old -> old.getMetadata().getResourceVersion())
                        .orElse(null));
        stored = Optional.of(applier.createOrUpdate(desired));
        return changed;
    }

    private EtcdStorage.Data data() {
        return deployer.etcd().data(state.generation());
    }
}
