package io.hostplane.controlplane.operation;

import io.hostplane.api.Operation;
import io.hostplane.controlplane.runtime.EtcdStorage;
import io.hostplane.support.etcd.EtcdClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Replaces the one member of several that keeps crashing, while the others have the quorum and so all the data. A request is its name. */
final class MemberReplacement implements OperationHandler {
    private static final String PEER = "peer";
    private static final String VOLUME = "volume";

    /** If an empty volume has not helped, another will not. */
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
    public Optional<String> due(OperationContext turn) {
        OperationState.Outcome last = turn.ledger().outcomes.get(operation());
        return broken(turn)
                .map(EtcdStorage.Member::name)
                .filter(name -> turn.ledger().task(operation()).isEmpty())
                .filter(name -> last == null
                        || !last.request().equals(name)
                        || last.at().plus(REST).isBefore(turn.now()));
    }

    @Override
    public StepResult advance(OperationContext turn, Task task) {
        String member = task.request();
        String peer = task.note(PEER);
        return switch (task.step()) {
            case ASSESS ->
                broken(turn)
                        .filter(it -> it.name().equals(member))
                        .<StepResult>map(it ->
                                new StepResult.Go(Step.REMOVE_MEMBER, Map.of(PEER, it.peerUrl(), VOLUME, it.volume())))
                        .orElse(
                                isReady(turn, member)
                                        ? StepResult.done(member + " has recovered by itself.")
                                        : StepResult.WAIT);
            case REMOVE_MEMBER ->
                StepResult.goIf(
                        change(turn, task, etcd -> entry(etcd, peer).ifPresent(it -> etcd.removeMember(it.id()))),
                        Step.WIPE_MEMBER);
            case WIPE_MEMBER -> StepResult.goIf(turn.site().etcd().wipe(member, task.note(VOLUME)), Step.ADD_MEMBER);
            case ADD_MEMBER ->
                StepResult.goIf(
                        change(turn, task, etcd -> {
                            if (entry(etcd, peer).isEmpty()) {
                                etcd.addMember(peer);
                            }
                        }),
                        Step.AWAIT_MEMBER);
            case AWAIT_MEMBER ->
                isReady(turn, member)
                        ? StepResult.done(member + " had lost its data, and has got it back from the other members.")
                        : StepResult.WAIT;
            default -> throw task.hasNoSuchStep();
        };
    }

    private static Optional<EtcdStorage.Member> broken(OperationContext turn) {
        List<EtcdStorage.Member> members = turn.site().etcd().members();
        return members.stream()
                .filter(EtcdStorage.Member::broken)
                .findFirst()
                .filter(unused ->
                        members.stream().filter(EtcdStorage.Member::ready).count()
                                == turn.site().etcd().size() - 1);
    }

    private static boolean isReady(OperationContext turn, String member) {
        return turn.site().etcd().members().stream().anyMatch(it -> it.name().equals(member) && it.ready());
    }

    private static boolean change(OperationContext turn, Task task, Consumer<EtcdClient> change) {
        Store store = Store.of(turn);
        return turn.jobs()
                .once(task.step() + " " + task.began(), fence -> {
                    change.accept(store.connect(fence));
                    return true;
                })
                .isPresent();
    }

    private static Optional<EtcdClient.Member> entry(EtcdClient etcd, String peer) {
        return etcd.members().stream()
                .filter(it -> it.peerUrls().contains(peer))
                .findFirst();
    }
}
