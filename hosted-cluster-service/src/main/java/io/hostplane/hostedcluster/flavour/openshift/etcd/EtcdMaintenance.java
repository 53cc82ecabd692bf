package io.hostplane.hostedcluster.flavour.openshift.etcd;

import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.support.etcd.EtcdClient;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.unit.DataSize;

/** Gives one etcd's unused space back, a member at a time, and clears its space alarm. */
final class EtcdMaintenance {
    private static final Logger LOG = LoggerFactory.getLogger(EtcdMaintenance.class);

    /** With less of its quota free, the alarm would soon be back. */
    private static final double HEADROOM = 0.1;

    /** The part of the quota for which a full member is defragmented again. */
    private static final double WORTH_REPEATING = 0.05;

    private final DataSize threshold;

    /** For the present alarm. Losing it with a restart costs one more defragmentation. */
    private volatile boolean defragmented;

    EtcdMaintenance(DataSize threshold) {
        this.threshold = threshold;
    }

    /** For an etcd whose members all serve. Returns a condition if it stays full. */
    Optional<Verdict> keep(EtcdClusterState survey, MemberClients etcd) {
        if (!anyMember(survey, etcd).spaceAlarms().isEmpty()) {
            return relieve(survey, etcd);
        }
        defragmented = false;
        if (!survey.set().defragmentsItself() && !survey.set().isRollingOut()) {
            leaderLast(survey).stream()
                    .filter(seat -> seat.status().filter(this::isFragmented).isPresent())
                    .findFirst()
                    .ifPresent(seat -> defragment(seat, survey, etcd));
        }
        return Optional.empty();
    }

    /** No payload does this, and the API server's own compaction begins with a write, which the alarm refuses. */
    private Optional<Verdict> relieve(EtcdClusterState survey, MemberClients etcd) {
        EtcdClient any = anyMember(survey, etcd);
        long quota = survey.set().quota();
        any.compact(any.revision());
        long largest = 0;
        for (EtcdClusterState.Seat seat : leaderLast(survey)) {
            // The figure of use lags behind a compaction, so the first time does not go by it.
            if (!defragmented || unused(etcd.of(seat.name()).status()) >= quota * WORTH_REPEATING) {
                defragment(seat, survey, etcd);
            }
            largest = Math.max(largest, etcd.of(seat.name()).status().bytes());
        }
        defragmented = true;
        if (largest > quota * (1 - HEADROOM)) {
            return Optional.of(RecoveryCondition.needsAPerson(
                    "%s refuses writes: its data fills its quota of %d MiB even when compacted. Delete keys with etcdctl, and the alarm is cleared."
                            .formatted(Metadata.describe(survey.set().resource()), quota >> 20)));
        }
        any.spaceAlarms().forEach(any::clearSpaceAlarm);
        defragmented = false;
        LOG.info("Cleared etcd's space alarm");
        return Optional.empty();
    }

    private boolean isFragmented(EtcdClient.Status status) {
        return unused(status) >= Math.max(threshold.toBytes(), status.bytesInUse());
    }

    /** It answers nothing meanwhile, so all must serve just before. */
    private static void defragment(EtcdClusterState.Seat seat, EtcdClusterState survey, MemberClients etcd) {
        for (EtcdClusterState.Seat other : survey.seats()) {
            if (etcd.probe(other.name()).isEmpty()) {
                throw new Problem(
                        Reasons.ETCD_UNREACHABLE,
                        "%s is not defragmented while %s does not serve.".formatted(seat.name(), other.name()));
            }
        }
        etcd.of(seat.name()).defragment();
        LOG.info("Defragmented {}", seat.name());
    }

    private static List<EtcdClusterState.Seat> leaderLast(EtcdClusterState survey) {
        return survey.seats().stream()
                .sorted(Comparator.comparing(
                        seat -> seat.status().filter(EtcdClient.Status::leads).isPresent()))
                .toList();
    }

    private static EtcdClient anyMember(EtcdClusterState survey, MemberClients etcd) {
        return etcd.of(survey.seats().get(0).name());
    }

    private static long unused(EtcdClient.Status status) {
        return status.bytes() - status.bytesInUse();
    }
}
