package io.hostplane.controlplane.operation;

import static java.util.Objects.requireNonNull;

import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.status.Events;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.common.task.BackgroundTasks;
import io.hostplane.controlplane.backup.Backups;
import io.hostplane.controlplane.backup.Snapshots;
import io.hostplane.controlplane.operation.handler.BackupPolicy;
import io.hostplane.controlplane.operation.handler.Effect;
import io.hostplane.controlplane.operation.handler.Lookups;
import io.hostplane.controlplane.operation.handler.Observation;
import io.hostplane.controlplane.operation.handler.OperationRunner;
import io.hostplane.controlplane.operation.handler.OperationsReport;
import io.hostplane.controlplane.operation.handler.RolledOut;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.hostplane.controlplane.runtime.ControlPlaneDeployer;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Pki;
import io.hostplane.support.network.Destinations;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.EnableConfigurationProperties;

/** The reconciler's way to the operations: {@link #open} gives a control plane's {@link OperationStore} for one reconcile. */
@org.springframework.stereotype.Component
@EnableConfigurationProperties(OperationProperties.class)
public final class Operations {
    private final OperationProperties properties;
    private final EffectInterpreter interpreter;
    private final Pki pki;
    private final Backups backups;
    private final KeyBackup keyBackup;
    private final EtcdMaintenance maintenance;
    private final Destinations destinations;
    private final Events events;

    private final Leadership leadership;
    private final Clock clock;

    /** The controller gets new lanes whenever it starts. */
    private volatile OperationJobs.@Nullable Lanes lanes;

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
        this.properties = properties;
        this.pki = pki;
        this.backups = backups;
        this.keyBackup = new KeyBackup(backups);
        this.interpreter = new EffectInterpreter(backups, snapshots, pki, clock);
        this.maintenance = new EtcdMaintenance(properties.etcdCheckInterval());
        this.destinations = destinations;
        this.leadership = leadership;
        this.clock = clock;
    }

    /** Return this from {@code prepareEventSources}. */
    public EventSource<?, HostedControlPlane> newEventSource() {
        BackgroundTasks<HostedControlPlane> tasks = new BackgroundTasks<>("jobs", leadership, clock);
        lanes = new OperationJobs.Lanes(tasks);
        return tasks;
    }

    /** Writes nothing. Throws a {@link Problem} if the state cannot be read. */
    public OperationStore open(Context<HostedControlPlane> context, Applier applier, ControlPlaneDeployer deployer) {
        return new OperationStore(this, context, applier, deployer);
    }

    /** Cancels the jobs of a control plane that is paused or being deleted. */
    public void cancelJobs(Context<HostedControlPlane> context) {
        jobs(context).end();
    }

    /** Erases the data of a deleted cluster whose components are destroyed, and cancels its other jobs. Returns whether the data is gone. */
    public boolean erase(Context<HostedControlPlane> context, Applier applier, ControlPlaneDeployer deployer) {
        OperationJobs jobs = jobs(context);
        boolean gone = new Erasure(
                        context, applier, deployer, destinations, events, properties.erasurePatience(), clock.instant())
                .advance(jobs);
        (gone ? jobs(context) : jobs).end();
        if (gone) {
            // The policy was kept for the erasure, and its namespace may outlive the cluster.
            deployer.egressPolicy().ifPresent(applier::delete);
        }
        return gone;
    }

    Verdict backedUp(HostedControlPlane controlPlane, OperationState state) {
        return BackupPolicy.of(backups.properties(), controlPlane, state, clock.instant())
                .backedUp();
    }

    OperationContext observe(
            Context<HostedControlPlane> context,
            Applier applier,
            ControlPlaneDeployer deployer,
            OperationState state,
            Optional<RolledOut> rolledOut,
            List<ComponentStatus> components,
            Function<RolloutTarget, Settings> settingsAt) {
        HostedControlPlane controlPlane = context.getPrimaryResource();
        Lookups lookups = new ClusterLookups(controlPlane, context.getClient(), applier, deployer, pki, settingsAt);
        return new OperationContext(
                new Observation(
                        controlPlane, state, rolledOut, components, backups.properties(), lookups, clock.instant()),
                context.getClient(),
                applier,
                deployer,
                destinations,
                jobs(context));
    }

    /** Looks after the keys, runs the operations, surveys the backups and maintains etcd, in that order. */
    OperationRunner.Result advance(OperationContext initial, Problems problems) {
        OperationState before = initial.state();
        problems.run(() -> keyBackup.requireRecovered(initial));
        OperationState.EarlierData earlierData = problems.attempt(
                        () -> new KeptKeys(initial.controlPlane(), before).check(initial))
                .orElse(before.keptKeys());
        KeyBackup.Saved saved =
                problems.attempt(() -> keyBackup.save(initial)).orElse(new KeyBackup.Saved(before.savedKeys(), false));
        Observation observed = initial.observed().with(before.with(next -> {
            next.keptKeys = earlierData;
            next.savedKeys = saved.digest();
        }));
        Effect.Interpreter effects = new Effect.Interpreter() {
            @Override
            public <T> T perform(Effect<T> effect, Observation current) {
                return interpreter.perform(effect, initial.with(current.state()));
            }
        };
        OperationRunner.Result result = new OperationRunner(observed, effects, saved.pending(), problems)
                .run(properties.issuerCacheTime(), properties.signingKeyOverlap());
        OperationsReport report = result.report();
        Map<String, String> annotations = new TreeMap<>(report.annotations());
        BackupSurvey.Result survey = new BackupSurvey(backups).run(initial.with(result.state()), annotations);
        OperationContext last = initial.with(survey.state());
        putState(annotations, last.observed());
        problems.run(() -> maintenance.maintain(last));
        return new OperationRunner.Result(
                last.state(),
                new OperationsReport(
                                Stream.concat(report.verdicts().stream(), survey.verdicts().stream())
                                        .toList(),
                                annotations,
                                report.release(),
                                report.underWay(),
                                report.stopped(),
                                report.nextReconcile())
                        .reconcilingBy(last.jobs().end()));
    }

    private OperationJobs jobs(Context<HostedControlPlane> context) {
        return new OperationJobs(requireNonNull(lanes), ResourceID.fromResource(context.getPrimaryResource()));
    }

    private static void putState(Map<String, String> annotations, Observation observed) {
        Instant backedUpTo = observed.state().backedUpTo();
        annotations.put(StatusAnnotations.HISTORY, observed.state().history().toJson());
        annotations.compute(
                StatusAnnotations.LAST_BACKUP,
                (name, old) -> backedUpTo.isAfter(Instant.EPOCH) ? StatusAnnotations.text(backedUpTo) : null);
        annotations.compute(
                StatusAnnotations.LAST_BACKUP_ANSWERED,
                (name, old) -> observed.backupPolicy().answeredDeletion().orElse(null));
    }
}
