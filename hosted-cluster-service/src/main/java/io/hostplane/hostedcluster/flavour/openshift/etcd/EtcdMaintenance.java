package io.hostplane.hostedcluster.flavour.openshift.etcd;

import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.flavour.openshift.etcd.EtcdClusterState.MemberState;
import io.hostplane.support.etcd.EtcdClient;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.unit.DataSize;

/** Defragments one etcd, a member at a time, and clears its space alarm. */
final class EtcdMaintenance {
    private static final Logger LOG = LoggerFactory.getLogger(EtcdMaintenance.class);

    /** With less than this part of the quota free, the alarm would soon be back. */
    private static final double HEADROOM = 0.1;

    /** A full member is defragmented again only if that frees this part of the quota. */
    private static final double WORTH_REPEATING = 0.05;

    private final DataSize threshold;

    /** Whether all members were defragmented during the present alarm. Losing this in a restart costs one more defragmentation. */
    private volatile boolean defragmented;

    EtcdMaintenance(DataSize threshold) {
        this.threshold = threshold;
    }

    /** All members must be serving. Returns a condition if etcd stays full. */
    Optional<Verdict> run(EtcdClusterState state, MemberClients etcd) {
        if (!anyMember(state, etcd).spaceAlarms().isEmpty()) {
            return relieve(state, etcd);
        }
        defragmented = false;
        if (!state.set().defragmentsItself() && !state.set().isRollingOut()) {
            leaderLast(state).stream()
                    .filter(member -> member.status().filter(this::isFragmented).isPresent())
                    .findFirst()
                    .ifPresent(member -> defragment(member, state, etcd));
        }
        return Optional.empty();
    }

    /**
     * Clears the space alarm. No OpenShift release does this, and the API server's own compaction begins with a write, which the
     * alarm refuses.
     */
    private Optional<Verdict> relieve(EtcdClusterState state, MemberClients etcd) {
        EtcdClient any = anyMember(state, etcd);
        long quota = state.set().quota();
        any.compact(any.revision());
        long largest = 0;
        for (MemberState member : leaderLast(state)) {
            // The reported size in use lags behind a compaction, so the first round ignores it.
            if (!defragmented || etcd.of(member.name()).status().unusedBytes() >= quota * WORTH_REPEATING) {
                defragment(member, state, etcd);
            }
            largest = Math.max(largest, etcd.of(member.name()).status().bytes());
        }
        defragmented = true;
        if (largest > quota * (1 - HEADROOM)) {
            return Optional.of(RecoveryCondition.needsAPerson(
                    "%s refuses writes: its data fills its quota of %d MiB even when compacted. Delete keys with etcdctl, and the alarm is cleared."
                            .formatted(Metadata.describe(state.set().resource()), quota >> 20)));
        }
        any.clearSpaceAlarms();
        defragmented = false;
        LOG.info("Cleared etcd's space alarm");
        return Optional.empty();
    }

    private boolean isFragmented(EtcdClient.Status status) {
        return status.unusedBytes() >= Math.max(threshold.toBytes(), status.bytesInUse());
    }

    /** A member does not answer while it is defragmented, so all members must be serving just before. */
    private static void defragment(MemberState member, EtcdClusterState state, MemberClients etcd) {
        for (MemberState other : state.memberStates()) {
            if (etcd.probe(other.name()).isEmpty()) {
                throw new Problem(
                        Reasons.ETCD_UNREACHABLE,
                        "%s is not defragmented while %s does not serve.".formatted(member.name(), other.name()));
            }
        }
        etcd.of(member.name()).defragment();
        LOG.info("Defragmented {}", member.name());
    }

    private static List<MemberState> leaderLast(EtcdClusterState state) {
        return state.memberStates().stream()
                .sorted(Comparator.comparing(member ->
                        member.status().filter(EtcdClient.Status::leads).isPresent()))
                .toList();
    }

    private static EtcdClient anyMember(EtcdClusterState state, MemberClients etcd) {
        return etcd.of(state.memberStates().get(0).name());
    }
}
