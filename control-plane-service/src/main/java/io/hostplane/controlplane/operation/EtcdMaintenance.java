package io.hostplane.controlplane.operation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.runtime.EtcdStorage;
import io.hostplane.support.etcd.EtcdClient;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a managed etcd in order: reclaims its free space, clears a space alarm, and drops members that no longer exist. */
record EtcdMaintenance(Duration interval) {
    private static final Logger LOG = LoggerFactory.getLogger(EtcdMaintenance.class);
    private static final long WORTH_RECLAIMING = 32 << 20;
    private static final double NEARLY_ALL = 0.95;
    private static final int PROBE_BYTES = 256 << 10;

    /** An unhealthy etcd is checked this often, since a space alarm may be what fails its health check. */
    private static final Duration WHILE_UNWELL = Duration.ofSeconds(5);

    /** Throws a {@link Problem} while etcd is full of live data. */
    void maintain(OperationContext context) {
        OperationState state = context.state();
        List<EtcdStorage.Member> members = context.deployer().etcd().members();
        if (state.releases().isEmpty()
                || state.asleep()
                || state.incomplete()
                || members.isEmpty()
                || context.rolledOut().isEmpty()) {
            return;
        }
        boolean well = context.observed().isSettled(Component.ETCD);
        // While one member is defragmented, a restart of another would cost the quorum.
        boolean atRest = well
                && members.size() == context.deployer().etcd().size()
                && state.tasks().values().stream().allMatch(task -> task.step() == Step.AWAIT_NODES);
        EtcdAccess store = EtcdAccess.of(context);
        context.jobs().every(well ? interval : WHILE_UNWELL, "upkeep " + atRest + " " + well, fence -> {
            try {
                tend(store.urls().stream().map(url -> store.client(url, fence)).toList(), atRest);
            } catch (Problem e) {
                if (!e.reason().equals(Reasons.ETCD_UNREACHABLE)) {
                    throw e;
                }
                // etcd's own condition reports that it is unreachable.
                LOG.debug("{}", e.message());
            }
            return true;
        });
    }

    /** Reclaims what space can be had, and lets the members take writes again. */
    static void clearAlarms(List<EtcdClient> members) {
        EtcdClient any = members.get(0);
        any.compact(any.revision());
        defragment(statuses(members), status -> status.bytesInUse() < status.bytes() * NEARLY_ALL);
        any.clearSpaceAlarms();
    }

    private static Map<EtcdClient, EtcdClient.Status> statuses(List<EtcdClient> members) {
        Map<EtcdClient, EtcdClient.Status> statuses = new LinkedHashMap<>();
        members.forEach(member -> statuses.put(member, member.status()));
        return statuses;
    }

    private static void tend(List<EtcdClient> members, boolean atRest) {
        Map<EtcdClient, EtcdClient.Status> statuses = statuses(members);
        EtcdClient any = members.get(0);
        if (!any.spaceAlarms().isEmpty()) {
            clearAlarms(members);
            requireRoom(any);
            LOG.info("Cleared etcd's space alarm");
        } else if (atRest) {
            defragment(statuses, status -> status.unusedBytes() > Math.max(WORTH_RECLAIMING, status.bytesInUse()));
            Set<String> running =
                    statuses.values().stream().map(EtcdClient.Status::id).collect(toSet());
            any.members().stream()
                    .map(EtcdClient.Member::id)
                    .filter(id -> !running.contains(id))
                    .forEach(any::removeMember);
        }
    }

    /** Writes a probe key. If etcd has no room, that raises the alarm again, so the condition stays as it is. */
    private static void requireRoom(EtcdClient etcd) {
        byte[] key = "/hostplane-probe".getBytes(UTF_8);
        try {
            etcd.put(List.of(new EtcdClient.Entry(key, new byte[PROBE_BYTES], false)), "0");
        } catch (Problem e) {
            throw e.reason().equals(Reasons.ETCD_FULL)
                    ? new Problem(
                            e.reason(),
                            "etcd has run out of space, and holds little that could be reclaimed. Delete objects in the cluster, or add the argument quota-backend-bytes by hostplane.io/components.")
                    : e;
        }
        etcd.delete(key);
    }

    /** Defragments one member at a time, and the leader last. */
    private static void defragment(Map<EtcdClient, EtcdClient.Status> statuses, Predicate<EtcdClient.Status> needed) {
        statuses.entrySet().stream()
                .filter(member -> needed.test(member.getValue()))
                .sorted(Comparator.comparing(member -> member.getValue().leads()))
                .map(Map.Entry::getKey)
                .forEach(member -> {
                    member.defragment();
                    // The member has caught up once it answers a linearizable read.
                    member.revision();
                    LOG.info("Defragmented etcd at {}", member);
                });
    }
}
