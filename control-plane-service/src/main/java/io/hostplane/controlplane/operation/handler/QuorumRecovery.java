package io.hostplane.controlplane.operation.handler;

import io.hostplane.api.Operation;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.operation.state.Task;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.hostplane.controlplane.runtime.EtcdStorage;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Rebuilds an etcd that has lost its quorum: from the member that has come furthest, or else from the newest backup. */
final class QuorumRecovery implements OperationHandler {

    /** A member that is only restarting has newer data than any backup, so it gets this long to answer. */
    private static final Duration FOR_A_SURVIVOR = Duration.ofMinutes(2);

    @Override
    public Operation operation() {
        return Operation.RECOVER_QUORUM;
    }

    @Override
    public Step firstStep() {
        return Step.ASSESS;
    }

    @Override
    public boolean isReplaceable() {
        return true;
    }

    @Override
    public StepResult advance(Observation observed, Task task) {
        if (task.step() != Step.ASSESS) {
            return Rebuild.advance(observed, task);
        }
        if (!observed.managesEtcd()) {
            return StepResult.refuse("etcd is unmanaged, so its members are yours to recover.");
        }
        Lookups etcd = observed.lookups();
        if (observed.state().incomplete() && !observed.state().survivor().isEmpty()) {
            return new StepResult.Go(Step.STOP, observed.state().survivor());
        }
        if (observed.state().incomplete() || !etcd.hasEtcdData(observed.state().generation())) {
            return fromBackup();
        }
        List<EtcdStorage.Member> candidates = etcd.etcdSize() > 1 ? etcd.etcdMembers() : List.of();
        return StepResult.await(
                new Effect.ProbeMembers(task.began(), observed.isServing(Component.ETCD), candidates),
                quorum -> chooseSource(observed, task, quorum));
    }

    private static StepResult chooseSource(Observation observed, Task task, Effect.Quorum quorum) {
        boolean serving = observed.isServing(Component.ETCD);
        if (quorum.exists()) {
            // Members that are terminating may still answer, so a quorum counts only if etcd is also ready.
            return serving ? StepResult.refuse("etcd has a quorum. Nothing was changed.") : StepResult.waiting();
        }
        boolean failing = !serving
                && observed.status(Component.ETCD)
                        .flatMap(ComponentStatus::failure)
                        .isPresent();
        Optional<Effect.MemberRevision> best = quorum.members().stream()
                // An empty member is at revision 1.
                .filter(member -> member.revision() > 1)
                .max(Comparator.comparingLong(Effect.MemberRevision::revision));
        if (failing && best.isPresent()) {
            return fromSurvivor(observed, best.get());
        }
        return failing && task.began().plus(FOR_A_SURVIVOR).isBefore(observed.now())
                ? fromBackup()
                : new StepResult.Wait("etcd's members may merely be starting.");
    }

    private static StepResult fromBackup() {
        return new StepResult.Go(Step.VERIFY, Map.of(Rebuild.BACKUP, Operation.LATEST));
    }

    private static StepResult fromSurvivor(Observation observed, Effect.MemberRevision best) {
        return Rebuild.stop(
                observed,
                best.revision(),
                "The data is that of the member %s, which had come furthest: to revision %d. Any later write that only the lost members had is not in it."
                        .formatted(best.name(), best.revision()),
                Map.of(Rebuild.SURVIVOR, best.name()));
    }
}
