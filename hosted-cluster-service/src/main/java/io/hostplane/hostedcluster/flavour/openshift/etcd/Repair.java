package io.hostplane.hostedcluster.flavour.openshift.etcd;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.hostplane.common.status.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Decides the next step of replacing a member. The payload does the joining: on an empty volume, its init container
 * exchanges the listed member of its name for a new one. So the member must be listed, and its claim and pod must go.
 */
record Repair(EtcdClusterState clusterState, Optional<Replacement> last, EtcdProperties properties, Instant now) {
    private static final int HIGHLY_AVAILABLE = 3;

    /** An init container that fails between its two changes leaves its volume unusable, which a second try mends. */
    private static final int ATTEMPTS = 2;

    /** What to report, and what to do. */
    record Decision(Verdict verdict, Optional<ReplacementStep> step) {}

    Decision decide() {
        return last.filter(Replacement::isOpen)
                .map(open -> clusterState
                        .memberState(open.member())
                        .filter(unused -> clusterState.memberStates().size() == HIGHLY_AVAILABLE)
                        .map(memberState -> resume(open, memberState))
                        .orElseGet(this::callOff))
                .orElseGet(this::diagnose);
    }

    private Decision diagnose() {
        List<EtcdClusterState.MemberState> silent = clusterState.silent();
        if (silent.isEmpty()) {
            return report(RecoveryCondition.idle("Every member of etcd serves."));
        }
        if (silent.size() > 1 || clusterState.memberStates().size() != HIGHLY_AVAILABLE) {
            return report(withoutQuorum());
        }
        EtcdClusterState.MemberState memberState = silent.get(0);
        if (!isBroken(memberState)) {
            return report(
                    RecoveryCondition.idle("%s does not serve. It is replaced only if its container keeps crashing."
                            .formatted(memberState.name())));
        }
        Optional<Instant> calm = last.flatMap(Replacement::ended)
                .map(end -> end.plus(properties.coolDown()))
                .filter(now::isBefore);
        if (calm.isPresent()) {
            return refuse(
                    memberState,
                    "%s was replaced shortly before. It will be at %s, or once ConfigMap %s is deleted"
                            .formatted(last.orElseThrow().member(), calm.get(), Replacement.CONFIG_MAP));
        }
        return begin(memberState, 1);
    }

    private Decision begin(EtcdClusterState.MemberState memberState, int attempt) {
        Optional<String> obstacle = obstacle(memberState);
        if (obstacle.isPresent()) {
            return refuse(memberState, obstacle.get());
        }
        return memberState
                .claim()
                .map(claim -> new Replacement(
                        memberState.name(), claim.getMetadata().getUid(), attempt, now, Optional.empty()))
                .map(begun -> new Decision(progress(begun), Optional.of(new ReplacementStep.Store(begun))))
                .orElseGet(() -> refuse(memberState, "it has no PersistentVolumeClaim data-" + memberState.name()));
    }

    private Decision resume(Replacement open, EtcdClusterState.MemberState memberState) {
        Optional<PersistentVolumeClaim> old = memberState
                .claim()
                .filter(claim -> open.claimUid().equals(claim.getMetadata().getUid()));
        boolean untouched = old.isPresent() && !old.get().isMarkedForDeletion();
        if (untouched && clusterState.serves(memberState)) {
            return open.attempt() == 1 ? callOff() : end(open);
        }
        if (old.isEmpty() && clusterState.isWhole()) {
            return end(open);
        }
        List<EtcdClusterState.MemberState> others = clusterState.memberStates().stream()
                .filter(other -> !other.equals(memberState))
                .toList();
        // Its data may be the last that there is.
        if (!others.stream().allMatch(clusterState::serves)) {
            Verdict outage = withoutQuorum();
            return report(outage.reason().equals(RecoveryCondition.FAILED) ? outage : progress(open));
        }
        Optional<String> obstacle = obstacle(memberState).filter(unused -> untouched);
        if (obstacle.isPresent()) {
            return refuse(memberState, obstacle.get());
        }
        Optional<String> unlisted = clusterState
                .set()
                .peerUrl(memberState.name())
                .filter(unused -> clusterState.memberAt(memberState).isEmpty()
                        && clusterState.strangers().isEmpty());
        if (unlisted.isPresent()) {
            // Two of three are needed, as two of two were.
            return proceed(
                    open,
                    new ReplacementStep.AddMember(unlisted.get(), others.get(0).name()));
        }
        if (untouched) {
            return proceed(open, new ReplacementStep.Delete(old.orElseThrow()));
        }
        // A pod that was made while the old claim was going waits for it for ever. The next gets a new one.
        Optional<Pod> inTheWay = memberState
                .pod()
                .filter(pod -> pod.isScheduled()
                        ? old.isPresent()
                        : memberState.claim().isEmpty())
                .map(MemberPod::resource)
                .filter(pod -> !pod.isMarkedForDeletion());
        if (inTheWay.isPresent()) {
            return proceed(open, new ReplacementStep.Delete(inTheWay.get()));
        }
        if (old.isEmpty() && !clusterState.serves(memberState) && isBroken(memberState)) {
            return open.attempt() < ATTEMPTS
                    ? begin(memberState, open.attempt() + 1)
                    : refuse(
                            memberState,
                            "it has failed on %d new volumes. To try again, delete ConfigMap %s"
                                    .formatted(ATTEMPTS, Replacement.CONFIG_MAP));
        }
        return report(progress(open));
    }

    private boolean isBroken(EtcdClusterState.MemberState memberState) {
        return longUnready(memberState)
                .filter(pod ->
                        pod.isCrashing() || clusterState.memberAt(memberState).isEmpty())
                .isPresent();
    }

    private Optional<MemberPod> longUnready(EtcdClusterState.MemberState memberState) {
        return memberState.pod().filter(pod -> pod.isUnreadySince(now.minus(properties.patience())));
    }

    private Optional<String> obstacle(EtcdClusterState.MemberState memberState) {
        if (clusterState.set().peerUrl(memberState.name()).isEmpty()) {
            return Optional.of("the StatefulSet's ETCD_INITIAL_CLUSTER does not name it");
        }
        return clusterState.strangers().stream()
                .findFirst()
                .map(member -> "etcd lists a member at %s that no pod stands for. Remove that with etcdctl"
                        .formatted(String.join(", ", member.peerUrls())))
                .or(clusterState.set()::obstacleToReplacing);
    }

    /** Only the kubelets can tell an etcd that is down from one that this service cannot reach. */
    private Verdict withoutQuorum() {
        String names = clusterState.silent().stream()
                .map(EtcdClusterState.MemberState::name)
                .collect(joining(", "));
        long failing = clusterState.silent().stream()
                .filter(memberState ->
                        longUnready(memberState).filter(MemberPod::hasRestarted).isPresent())
                .count();
        return failing * 2 >= clusterState.memberStates().size()
                ? RecoveryCondition.needsAPerson(
                        "etcd in %s has no quorum, so nothing is replaced. Read the logs of %s, and if their data is lost, restore a backup."
                                .formatted(namespace(), names))
                : RecoveryCondition.unknown(
                        "No answer from %s in %s. If they are ready, check that hosted-cluster-service can reach their client port."
                                .formatted(names, namespace()));
    }

    /** A late replacement goes on, since none of its steps repeats. */
    private Verdict progress(Replacement open) {
        return now.isBefore(open.began().plus(properties.timeout()))
                ? RecoveryCondition.active("Replacing the member %s.".formatted(open.member()))
                : RecoveryCondition.needsAPerson(
                        "The replacement of %1$s, begun at %2$s, has not ended. Look at Pod %3$s/%1$s, its claim data-%1$s, and etcd's member list."
                                .formatted(open.member(), open.began(), namespace()));
    }

    private Decision proceed(Replacement open, ReplacementStep step) {
        return new Decision(progress(open), Optional.of(step));
    }

    private Decision end(Replacement open) {
        return new Decision(diagnose().verdict(), Optional.of(new ReplacementStep.Store(open.endedAt(now))));
    }

    private Decision callOff() {
        return new Decision(diagnose().verdict(), Optional.of(new ReplacementStep.CallOff()));
    }

    private Decision refuse(EtcdClusterState.MemberState memberState, String why) {
        return report(
                RecoveryCondition.needsAPerson("Pod %s/%s keeps failing: read its log. It is not replaced, since %s."
                        .formatted(namespace(), memberState.name(), why)));
    }

    private String namespace() {
        return clusterState.set().resource().getMetadata().getNamespace();
    }

    private static Decision report(Verdict verdict) {
        return new Decision(verdict, Optional.empty());
    }
}
