package io.hostplane.controlplane.operation.handler;

import io.hostplane.api.Operation;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.operation.state.Task;
import io.hostplane.controlplane.runtime.EtcdStorage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Replaces the one member of several that keeps crashing, while the others have the quorum and so all the data. A request is its name. */
final class MemberReplacement implements OperationHandler {
    private static final String PEER = "peer";
    private static final String VOLUME = "volume";

    /** A member is not replaced again within this time: if an empty volume has not helped, another will not. */
    private static final Duration REST = Duration.ofMinutes(30);

    @Override
    public Operation operation() {
        return Operation.REPLACE_MEMBER;
    }

    @Override
    public Step firstStep() {
        return Step.ASSESS;
    }

    @Override
    public Optional<String> due(Observation observed) {
        return broken(observed)
                .map(EtcdStorage.Member::name)
                .filter(name -> observed.state().task(operation()).isEmpty() && !wasJustReplaced(observed, name));
    }

    @Override
    public StepResult advance(Observation observed, Task task) {
        String member = task.request();
        String peer = task.note(PEER);
        return switch (task.step()) {
            case ASSESS ->
                broken(observed)
                        .filter(it -> it.name().equals(member))
                        .<StepResult>map(it ->
                                new StepResult.Go(Step.REMOVE_MEMBER, Map.of(PEER, it.peerUrl(), VOLUME, it.volume())))
                        .orElse(
                                isReady(observed, member)
                                        ? StepResult.done(member + " has recovered by itself.")
                                        : StepResult.waiting());
            case REMOVE_MEMBER -> StepResult.go(Step.WIPE_MEMBER).after(new Effect.RemoveMember(task.began(), peer));
            case WIPE_MEMBER -> StepResult.go(Step.ADD_MEMBER).after(new Effect.WipeMember(member, task.note(VOLUME)));
            case ADD_MEMBER -> StepResult.go(Step.AWAIT_MEMBER).after(new Effect.AddMember(task.began(), peer));
            case AWAIT_MEMBER ->
                isReady(observed, member)
                        ? StepResult.done(member + " had lost its data, and has got it back from the other members.")
                        : StepResult.waiting();
            default -> throw task.hasNoSuchStep();
        };
    }

    private static Optional<EtcdStorage.Member> broken(Observation observed) {
        List<EtcdStorage.Member> members = observed.lookups().etcdMembers();
        Optional<EtcdStorage.Member> broken =
                members.stream().filter(EtcdStorage.Member::broken).findFirst();
        long ready = members.stream().filter(EtcdStorage.Member::ready).count();
        return broken.isPresent() && ready == observed.lookups().etcdSize() - 1 ? broken : Optional.empty();
    }

    private static boolean isReady(Observation observed, String member) {
        return observed.lookups().etcdMembers().stream()
                .anyMatch(it -> it.name().equals(member) && it.ready());
    }

    private boolean wasJustReplaced(Observation observed, String member) {
        return observed.state()
                .outcome(operation())
                .filter(last ->
                        last.request().equals(member) && !last.at().plus(REST).isBefore(observed.now()))
                .isPresent();
    }
}
