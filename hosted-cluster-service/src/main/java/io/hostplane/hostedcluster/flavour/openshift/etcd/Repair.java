package io.hostplane.hostedcluster.flavour.openshift.etcd;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.flavour.openshift.etcd.EtcdClusterState.MemberState;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Decides the next step of replacing a member. The pod rejoins by itself: on an empty volume, its init container
 * exchanges the listed member of its name for a new one. So the member must be listed, and its claim and pod must go.
 */
record Repair(EtcdClusterState etcd, Optional<Replacement> last, EtcdProperties properties, Instant now) {
    private static final int HIGHLY_AVAILABLE = 3;

    /** An init container that fails between its two changes leaves its volume unusable, which a second try mends. */
    private static final int ATTEMPTS = 2;

    /** What to report, and what to do. */
    record Decision(Verdict verdict, Optional<ReplacementStep> step) {}

    Decision decide() {
        Optional<Replacement> open = last.filter(Replacement::isOpen);
        if (open.isEmpty()) {
            return diagnose();
        }
        Optional<MemberState> member = etcd.memberState(open.get().member());
        return member.isPresent() && etcd.memberStates().size() == HIGHLY_AVAILABLE
                ? resume(open.get(), member.get())
                : callOff();
    }

    private Decision diagnose() {
        List<MemberState> notServing = etcd.notServing();
        if (notServing.isEmpty()) {
            return report(RecoveryCondition.idle("Every member of etcd serves."));
        }
        if (notServing.size() > 1 || etcd.memberStates().size() != HIGHLY_AVAILABLE) {
            return report(withoutQuorum());
        }
        MemberState member = notServing.get(0);
        if (!isBroken(member)) {
            return report(
                    RecoveryCondition.idle("%s does not serve. It is replaced only if its container keeps crashing."
                            .formatted(member.name())));
        }
        Optional<Instant> coolDownEnd = last.flatMap(Replacement::ended)
                .map(end -> end.plus(properties.coolDown()))
                .filter(now::isBefore);
        if (coolDownEnd.isPresent()) {
            return refuse(
                    member,
                    "%s was replaced shortly before. It will be at %s, or once ConfigMap %s is deleted"
                            .formatted(last.orElseThrow().member(), coolDownEnd.get(), Replacement.CONFIG_MAP));
        }
        return begin(member, 1);
    }

    private Decision begin(MemberState member, int attempt) {
        Optional<String> obstacle = obstacle(member);
        if (obstacle.isPresent()) {
            return refuse(member, obstacle.get());
        }
        return member.claim()
                .map(claim ->
                        new Replacement(member.name(), claim.getMetadata().getUid(), attempt, now, Optional.empty()))
                .map(begun -> new Decision(progress(begun), Optional.of(new ReplacementStep.Store(begun))))
                .orElseGet(() -> refuse(member, "it has no PersistentVolumeClaim data-" + member.name()));
    }

    private Decision resume(Replacement open, MemberState member) {
        Optional<PersistentVolumeClaim> old = member.claim()
                .filter(claim -> open.claimUid().equals(claim.getMetadata().getUid()));
        boolean untouched = old.isPresent() && !old.get().isMarkedForDeletion();
        if (untouched && etcd.serves(member)) {
            return open.attempt() == 1 ? callOff() : end(open);
        }
        if (old.isEmpty() && etcd.isHealthy()) {
            return end(open);
        }
        List<MemberState> others = etcd.memberStates().stream()
                .filter(other -> !other.equals(member))
                .toList();
        // Nothing is deleted while another member is down, since this one's data may be the last copy.
        if (!others.stream().allMatch(etcd::serves)) {
            Verdict outage = withoutQuorum();
            return report(outage.reason().equals(RecoveryCondition.FAILED) ? outage : progress(open));
        }
        Optional<String> obstacle = obstacle(member);
        if (untouched && obstacle.isPresent()) {
            return refuse(member, obstacle.get());
        }
        Optional<String> peerUrl = etcd.set().peerUrl(member.name());
        if (peerUrl.isPresent()
                && etcd.memberAt(member).isEmpty()
                && etcd.membersWithoutPod().isEmpty()) {
            // Adding the member is safe: a quorum of three needs two members, as a quorum of two did.
            return proceed(
                    open,
                    new ReplacementStep.AddMember(peerUrl.get(), others.get(0).name()));
        }
        if (untouched) {
            return proceed(open, new ReplacementStep.Delete(old.orElseThrow()));
        }
        // A pod made while the old claim was being deleted waits for it for ever. Its successor gets a new claim.
        Optional<Pod> inTheWay = member.pod()
                .filter(pod ->
                        pod.isScheduled() ? old.isPresent() : member.claim().isEmpty())
                .map(MemberPod::resource)
                .filter(pod -> !pod.isMarkedForDeletion());
        if (inTheWay.isPresent()) {
            return proceed(open, new ReplacementStep.Delete(inTheWay.get()));
        }
        if (old.isEmpty() && !etcd.serves(member) && isBroken(member)) {
            return open.attempt() < ATTEMPTS
                    ? begin(member, open.attempt() + 1)
                    : refuse(
                            member,
                            "it has failed on %d new volumes. To try again, delete ConfigMap %s"
                                    .formatted(ATTEMPTS, Replacement.CONFIG_MAP));
        }
        return report(progress(open));
    }

    private boolean isBroken(MemberState member) {
        return longUnready(member)
                .filter(pod -> pod.isCrashing() || etcd.memberAt(member).isEmpty())
                .isPresent();
    }

    private Optional<MemberPod> longUnready(MemberState member) {
        return member.pod().filter(pod -> pod.isUnreadySince(now.minus(properties.patience())));
    }

    private Optional<String> obstacle(MemberState member) {
        if (etcd.set().peerUrl(member.name()).isEmpty()) {
            return Optional.of("the StatefulSet's ETCD_INITIAL_CLUSTER does not name it");
        }
        return etcd.membersWithoutPod().stream()
                .findFirst()
                .map(extra -> "etcd lists a member at %s that no pod stands for. Remove that with etcdctl"
                        .formatted(String.join(", ", extra.peerUrls())))
                .or(etcd.set()::obstacleToReplacing);
    }

    /** Only the kubelets can tell an etcd that is down from one that this service cannot reach. */
    private Verdict withoutQuorum() {
        String names = etcd.notServing().stream().map(MemberState::name).collect(joining(", "));
        long failing = etcd.notServing().stream()
                .filter(member ->
                        longUnready(member).filter(MemberPod::hasRestarted).isPresent())
                .count();
        return failing * 2 >= etcd.memberStates().size()
                ? RecoveryCondition.needsAPerson(
                        "etcd in %s has no quorum, so nothing is replaced. Read the logs of %s, and if their data is lost, restore a backup."
                                .formatted(namespace(), names))
                : RecoveryCondition.unknown(
                        "No answer from %s in %s. If they are ready, check that hosted-cluster-service can reach their client port."
                                .formatted(names, namespace()));
    }

    /** An overdue replacement is reported and goes on, since none of its steps repeats. */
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

    private Decision refuse(MemberState member, String why) {
        return report(
                RecoveryCondition.needsAPerson("Pod %s/%s keeps failing: read its log. It is not replaced, since %s."
                        .formatted(namespace(), member.name(), why)));
    }

    private String namespace() {
        return etcd.set().resource().getMetadata().getNamespace();
    }

    private static Decision report(Verdict verdict) {
        return new Decision(verdict, Optional.empty());
    }
}
