package io.hostplane.controlplane.operation;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.status.Events;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.controlplane.backup.Backups;
import io.hostplane.controlplane.backup.Origin;
import io.hostplane.controlplane.backup.Snapshots;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.hostplane.controlplane.runtime.ControlPlaneDeployer;
import io.hostplane.controlplane.runtime.EtcdStorage;
import io.hostplane.controlplane.secret.LostKeys;
import io.hostplane.controlplane.secret.Rotations;
import io.hostplane.controlplane.spec.EtcdChoice;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Pki;
import io.hostplane.support.network.Destinations;
import io.hostplane.support.spec.Specs;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.EnableConfigurationProperties;

/** The operations' way into a pass: {@link #open} says what is to run, and {@link Book#advance} moves them on. */
@org.springframework.stereotype.Component
@EnableConfigurationProperties(OperationProperties.class)
public final class Operations {
    private final List<OperationHandler> procedures;
    private final Backups backups;
    private final KeyBackup keyBackup;
    private final EtcdMaintenance upkeep;
    private final Destinations destinations;
    private final Events events;
    private final Duration erasurePatience;
    private final Leadership leadership;
    private final Clock clock;

    Operations(
            OperationProperties properties,
            Backups backups,
            Snapshots snapshots,
            Pki pki,
            Destinations destinations,
            Leadership leadership,
            ServiceIdentity identity,
            Clock clock) {
        this.events = new Events(clock, identity);
        this.erasurePatience = properties.erasurePatience();
        this.backups = backups;
        this.keyBackup = new KeyBackup(backups);
        Rebuild rebuild = new Rebuild(backups, snapshots, keyBackup);
        // Of those that are asked for at once, the earlier goes first.
        this.procedures = List.of(
                new Restore(rebuild),
                new QuorumRecovery(rebuild),
                new MemberReplacement(),
                new Upgrade(backups.properties().hasStore()),
                new EncryptionKeyRotation(),
                new SigningKeyRotation(pki, properties),
                new CaRotation(pki),
                new KubeconfigRevocation(pki),
                new Backup(backups, clock));
        this.upkeep = new EtcdMaintenance(properties.etcdCheckInterval());
        this.destinations = destinations;
        this.leadership = leadership;
        this.clock = clock;
    }

    /** Return this from {@code prepareEventSources}. */
    public EventSource<?, HostedControlPlane> newEventSource() {
        return new Jobs(leadership, clock);
    }

    /** Writes nothing. Throws a {@link Problem} if the ledger cannot be read. */
    public Book open(Context<HostedControlPlane> context, Applier applier, ControlPlaneDeployer site) {
        return new Book(context, applier, site);
    }

    /** Ends the jobs of a control plane that is going. */
    public void close(Context<HostedControlPlane> context) {
        Jobs.of(context).end();
    }

    /** Like {@link #close}, for a cluster that is deleted and whose site is destroyed. Returns whether its data is gone. */
    public boolean erase(Context<HostedControlPlane> context, Applier applier, ControlPlaneDeployer site) {
        Jobs.OfPass jobs = Jobs.of(context);
        boolean gone = new Erasure(context, applier, site, destinations, events, erasurePatience, clock.instant())
                .advance(jobs);
        (gone ? Jobs.of(context) : jobs).end();
        if (gone) {
            // It was kept for the erasure, and its namespace may outlive the cluster.
            site.egressPolicy().ifPresent(applier::delete);
        }
        return gone;
    }

    /** One control plane's ledger, during one pass. */
    public final class Book {
        private final Context<HostedControlPlane> context;
        private final HostedControlPlane controlPlane;
        private final String namespace;
        private final Applier applier;
        private final ControlPlaneDeployer site;
        private final OperationState ledger;
        private Optional<ConfigMap> stored;

        private Book(Context<HostedControlPlane> context, Applier applier, ControlPlaneDeployer site) {
            this.context = context;
            this.controlPlane = context.getPrimaryResource();
            this.namespace = controlPlane.getMetadata().getNamespace();
            this.applier = applier;
            this.site = site;
            this.stored = applier.find(ConfigMap.class, namespace, Operation.LEDGER);
            this.ledger = stored.map(OperationState::read)
                    .orElseGet(() -> new InitialOperationState(controlPlane, context.getClient(), site.etcd()).make());
            stored.ifPresent(applier::retain);
            // The cluster keeps its etcd until its next upgrade, whichever a new cluster would get.
            ledger.etcdVersion().or(site.etcd()::describedVersion).ifPresent(ledger::raiseEtcdVersion);
            site.etcd().runningVersion().ifPresent(ledger::raiseEtcdVersion);
        }

        public RolloutTarget stage() {
            return ledger.stage(controlPlane.getSpec().releaseImage(), new Rotations(applier, namespace).hasTwoCas());
        }

        /** What is to run once an upgrade has ended. Throws a {@link Problem} if that would be refused. */
        public RolloutTarget stageAsAsked(Function<RolloutTarget, Settings> settingsAt) {
            String asked = controlPlane.getSpec().releaseImage();
            ledger.releases()
                    .flatMap(now -> Upgrade.objection(now, Specs.version(asked)))
                    .ifPresent(objection -> {
                        throw Problem.invalid(objection);
                    });
            RolloutTarget stage = stage();
            if (ledger.releases().filter(now -> !now.isAt(asked)).isEmpty()) {
                return stage;
            }
            List<EtcdChoice> path = Upgrade.etcdPath(site, settingsAt.apply(stage), asked);
            return stage.withReleases(asked, path.get(path.size() - 1));
        }

        /** Those that an annotation or a new encryption key asks for, and that have not been taken up. */
        public Stream<Operation> asked(RolledOut rolledOut) {
            return Stream.of(Operation.values())
                    .filter(operation -> (operation == Operation.ROTATE_ENCRYPTION_KEY
                                    ? EncryptionKeyRotation.request(rolledOut)
                                    : operation.requestIn(controlPlane))
                            .filter(request -> ledger.admits(operation, request))
                            .isPresent());
        }

        /** Where kubeconfigs and workers expect the API server, also after a restore or the loss of the namespace. */
        public Optional<Endpoint> earlierAddress() {
            return Optional.ofNullable(controlPlane.status().controlPlaneEndpoint())
                    .or(() -> Origin.known(ledger.address));
        }

        /** Whether something may depend on the cluster's keys. */
        public boolean hasData() {
            return data() == EtcdStorage.Data.PRESENT || controlPlane.hasRun();
        }

        /** Throws a {@link Problem} if starting the components would put an empty etcd in the place of the cluster's data. */
        public void requireData() {
            if (ledger.incomplete) {
                return;
            }
            boolean restored = ledger.task(Operation.RESTORE)
                            .filter(task -> task.step() == Step.RESUME)
                            .isPresent()
                    || outcomeOfRestore().filter(OperationState.Outcome::done).isPresent();
            EtcdStorage.Data data = data();
            if (controlPlane.getSpec().etcd().unmanaged() == null
                    && (data == EtcdStorage.Data.LOST || (data == EtcdStorage.Data.NONE && controlPlane.hasRun()))) {
                throw new Problem(
                        Reasons.ETCD_DATA_LOST,
                        "etcd's data is missing from %s. An empty etcd is never started in its place: restore it from a backup, or delete the cluster."
                                .formatted(site.etcd().location()));
            }
            if (!hasData() && !restored && Restore.request(controlPlane, ledger).isPresent()) {
                throw outcomeOfRestore()
                        .filter(unused -> ledger.task(Operation.RESTORE).isEmpty())
                        .map(refused -> Problem.invalid(
                                "The cluster is to begin with a restore, which was refused. " + refused.message()))
                        .orElse(new Problem(Reasons.WAITING_FOR_AVAILABLE, "Waiting for the restore."));
            }
            if (applier.draft().isEmpty()) {
                new KeptKeys(controlPlane, ledger).require();
            }
        }

        /** Before the first rollout, so that data without a ledger always means that the ledger was lost. */
        public void storeIfNew() {
            if (stored.isEmpty()) {
                store();
            }
        }

        /** For a pass that moves nothing on. */
        public OperationsReport standStill() {
            Jobs.of(context).end();
            OperationsReport last = OperationsReport.asLastReported(controlPlane);
            Verdict backedUp =
                    BackupSurvey.backedUp(BackupPolicy.of(backups.properties(), controlPlane, ledger, clock.instant()));
            return new OperationsReport(
                    Stream.concat(
                                    last.verdicts().stream()
                                            .filter(it -> !it.type().equals(backedUp.type())),
                                    Stream.of(backedUp))
                            .toList(),
                    last.annotations(),
                    last.release(),
                    Optional.empty(),
                    OperationRunner.stopped(ledger),
                    Instant.MAX);
        }

        public OperationsReport advance(
                Optional<RolledOut> rolledOut,
                List<ComponentStatus> components,
                Function<RolloutTarget, Settings> settingsAt,
                Problems problems) {
            Jobs.OfPass jobs = Jobs.of(context);
            Instant now = clock.instant();
            OperationContext turn = new OperationContext(
                    controlPlane,
                    context.getClient(),
                    applier,
                    site,
                    destinations,
                    ledger,
                    BackupPolicy.of(backups.properties(), controlPlane, ledger, now),
                    rolledOut,
                    components,
                    settingsAt,
                    jobs,
                    now);
            earlierAddress().ifPresent(address -> ledger.address = address);
            LostKeys.recorded(applier, namespace).ifPresent(keys -> ledger.keys = keys);
            problems.run(() -> recoverKeys(turn));
            problems.run(() -> new KeptKeys(controlPlane, ledger).look(turn));
            boolean savingKeys = problems.attempt(() -> keyBackup.save(turn)).orElse(false);
            OperationsReport report = new OperationRunner(turn, savingKeys, problems).run(procedures);
            Map<String, String> annotations = new TreeMap<>(report.annotations());
            List<Verdict> ofBackups = new BackupSurvey(backups).run(turn, annotations);
            putLedger(annotations, turn);
            problems.run(() -> upkeep.keep(turn));
            Instant nextPass = Collections.min(List.of(jobs.end(), report.nextPass()));
            return new OperationsReport(
                    Stream.concat(report.verdicts().stream(), ofBackups.stream())
                            .toList(),
                    annotations,
                    report.release(),
                    report.underWay(),
                    report.stopped(),
                    store() ? turn.now() : nextPass);
        }

        private void recoverKeys(OperationContext turn) {
            keyBackup
                    .recover(turn)
                    .filter(missing ->
                            !missing.isEmpty() && backups.properties().hasStore())
                    .ifPresent(missing -> {
                        throw new Problem(Reasons.KEY_MATERIAL_LOST, KeyBackup.notSaved(turn, missing));
                    });
        }

        private void putLedger(Map<String, String> annotations, OperationContext turn) {
            annotations.put(StatusAnnotations.HISTORY, ledger.history().toJson());
            annotations.compute(
                    StatusAnnotations.LAST_BACKUP,
                    (name, old) -> ledger.backedUpTo.isAfter(Instant.EPOCH)
                            ? StatusAnnotations.text(ledger.backedUpTo)
                            : null);
            annotations.compute(
                    StatusAnnotations.LAST_BACKUP_ANSWERED,
                    (name, old) -> turn.backupPolicy().answeredDeletion().orElse(null));
        }

        /** Returns whether anything has changed. */
        private boolean store() {
            ConfigMap desired = ledger.toConfigMap(namespace);
            boolean changed = stored.filter(old -> old.getData().equals(desired.getData()))
                    .isEmpty();
            // A stale view must fail, not take an operation back.
            desired.getMetadata()
                    .setResourceVersion(stored.map(old -> old.getMetadata().getResourceVersion())
                            .orElse(null));
            stored = Optional.of(applier.createOrUpdate(desired));
            return changed;
        }

        private Optional<OperationState.Outcome> outcomeOfRestore() {
            return Optional.ofNullable(ledger.outcomes.get(Operation.RESTORE));
        }

        private EtcdStorage.Data data() {
            return site.etcd().data(ledger.generation);
        }
    }
}
