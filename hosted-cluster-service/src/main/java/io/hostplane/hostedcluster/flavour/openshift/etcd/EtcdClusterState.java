package io.hostplane.hostedcluster.flavour.openshift.etcd;

import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.hostplane.support.etcd.EtcdClient;
import java.util.List;
import java.util.Optional;

/**
 * What one check has seen of an etcd.
 *
 * @param members etcd's own list; empty without a quorum
 */
record EtcdClusterState(EtcdSet set, List<MemberState> memberStates, List<EtcdClient.Member> members) {
    /**
     * One ordinal of the StatefulSet.
     *
     * @param claim read only if the member does not answer, or during a replacement
     * @param status only if a quorum has just answered a read through it
     */
    record MemberState(
            String name,
            Optional<MemberPod> pod,
            Optional<PersistentVolumeClaim> claim,
            Optional<EtcdClient.Status> status) {}

    Optional<MemberState> memberState(String name) {
        return memberStates.stream()
                .filter(memberState -> memberState.name().equals(name))
                .findFirst();
    }

    /** Finds the member by its peer URL, since a member has no name until it has started. */
    Optional<EtcdClient.Member> memberAt(MemberState memberState) {
        return set.peerUrl(memberState.name())
                .flatMap(url -> members.stream()
                        .filter(member -> member.peerUrls().contains(url))
                        .findFirst());
    }

    /** Whether the pod answers, and does so as the member that etcd lists at its peer URL. */
    boolean serves(MemberState memberState) {
        return memberState.status().isPresent()
                && memberState
                        .status()
                        .map(EtcdClient.Status::id)
                        .equals(memberAt(memberState).map(EtcdClient.Member::id));
    }

    List<MemberState> notServing() {
        return memberStates.stream().filter(memberState -> !serves(memberState)).toList();
    }

    /** Returns the members that etcd lists at the peer URL of no pod. */
    List<EtcdClient.Member> membersWithoutPod() {
        List<EtcdClient.Member> withPod = memberStates.stream()
                .flatMap(memberState -> memberAt(memberState).stream())
                .toList();
        return members.stream().filter(member -> !withPod.contains(member)).toList();
    }

    /** Whether every pod serves, and the list has no other member. */
    boolean isHealthy() {
        return notServing().isEmpty() && membersWithoutPod().isEmpty();
    }
}
