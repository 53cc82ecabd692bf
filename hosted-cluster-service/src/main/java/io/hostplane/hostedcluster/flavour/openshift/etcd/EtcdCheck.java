package io.hostplane.hostedcluster.flavour.openshift.etcd;

import static java.util.stream.Collectors.toMap;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.common.apply.ExactDelete;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.flavour.openshift.etcd.EtcdClusterState.MemberState;
import io.hostplane.support.etcd.EtcdClient;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Observes a cluster's etcd once, and makes the one change that follows. It reads no cache, and it blocks. */
record EtcdCheck(
        KubernetesClient client,
        String namespace,
        EtcdProperties properties,
        EtcdMaintenance maintenance,
        Runnable fence,
        Clock clock) {
    private static final Logger LOG = LoggerFactory.getLogger(EtcdCheck.class);

    /** Returns the condition, or empty while the release's operator runs no etcd. */
    Optional<Verdict> run() {
        return Optional.ofNullable(client.apps()
                        .statefulSets()
                        .inNamespace(namespace)
                        .withName(EtcdSet.NAME)
                        .get())
                .map(EtcdSet::new)
                .filter(set -> !set.memberNames().isEmpty())
                .map(set -> {
                    try {
                        return check(set);
                    } catch (Problem problem) {
                        return problem.reason().equals(Reasons.BLOCKED)
                                ? RecoveryCondition.needsAPerson(problem.message())
                                : RecoveryCondition.unknown(problem.message());
                    }
                });
    }

    private Verdict check(EtcdSet set) {
        Optional<ConfigMap> stored = Optional.ofNullable(client.configMaps()
                .inNamespace(namespace)
                .withName(Replacement.CONFIG_MAP)
                .get());
        Optional<Replacement> last = stored.map(Replacement::read);
        boolean replacing = last.filter(Replacement::isOpen).isPresent();
        Map<String, MemberPod> pods =
                client.pods().inNamespace(namespace).withLabels(EtcdSet.LABELS).list().getItems().stream()
                        .collect(toMap(pod -> pod.getMetadata().getName(), MemberPod::new));
        MemberClients etcd = MemberClients.of(client, namespace, pods, fence);
        EtcdClusterState state = observe(set, pods, etcd, replacing);

        Repair.Decision decision =
                new Repair(state, last, properties, clock.instant().truncatedTo(ChronoUnit.SECONDS)).decide();
        if (decision.step().isPresent()) {
            take(decision.step().get(), stored, etcd);
        } else if (!replacing && state.isHealthy()) {
            return maintenance.run(state, etcd).orElse(decision.verdict());
        }
        return decision.verdict();
    }

    private EtcdClusterState observe(EtcdSet set, Map<String, MemberPod> pods, MemberClients etcd, boolean replacing) {
        List<MemberState> memberStates = new ArrayList<>();
        for (String name : set.memberNames()) {
            Optional<EtcdClient.Status> status = etcd.probe(name);
            // Claims are read after the pods. A claim is made before its pod, so one that is absent now is not about to
            // come.
            Optional<PersistentVolumeClaim> claim = status.isPresent() && !replacing
                    ? Optional.empty()
                    : Optional.ofNullable(client.persistentVolumeClaims()
                            .inNamespace(namespace)
                            .withName("data-" + name)
                            .get());
            memberStates.add(new MemberState(name, Optional.ofNullable(pods.get(name)), claim, status));
        }
        return new EtcdClusterState(
                set,
                memberStates,
                memberStates.stream()
                        .filter(member -> member.status().isPresent())
                        .findFirst()
                        .map(member -> etcd.of(member.name()).members())
                        .orElse(List.of()));
    }

    private void take(ReplacementStep step, Optional<ConfigMap> stored, MemberClients etcd) {
        fence.run();
        if (step instanceof ReplacementStep.Store store) {
            ConfigMap next = store.replacement().toConfigMap(namespace);
            stored.ifPresentOrElse(
                    before -> MergePatch.sendIfUnchanged(client, before, Map.of("data", next.getData())),
                    () -> client.resource(next).create());
            LOG.info(
                    "{} the replacement of {}",
                    store.replacement().isOpen() ? "Began" : "Finished",
                    store.replacement().member());
        } else if (step instanceof ReplacementStep.Delete delete) {
            ExactDelete.send(client, delete.object());
            LOG.info("Deleted {}", Metadata.describe(delete.object()));
        } else if (step instanceof ReplacementStep.AddMember add) {
            addMember(add, etcd);
        } else {
            ExactDelete.send(client, stored.orElseThrow());
            LOG.info("Called off the replacement of an etcd member");
        }
    }

    private static void addMember(ReplacementStep.AddMember add, MemberClients etcd) {
        try {
            etcd.of(add.through()).addMember(add.peerUrl());
            LOG.info("Added the etcd member at {}", add.peerUrl());
        } catch (Problem refusal) {
            // etcd refuses for some seconds after a member has reconnected, and the init container may have been
            // faster.
            LOG.warn("Cannot add the member at {} yet: {}", add.peerUrl(), refusal.message());
        }
    }
}
