package io.hostplane.e2e.lab;

import static io.hostplane.e2e.lab.OperationRequests.ask;
import static io.hostplane.e2e.lab.OperationRequests.await;
import static io.hostplane.e2e.lab.OperationRequests.awaitStepOrEnd;
import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.eventuallyGet;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.readiness.Readiness;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.apply.Secrets;
import io.hostplane.support.etcd.EtcdClient;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.NumberedWrites;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a HighlyAvailable control plane survives. The member etcd-1 is on the second node, and the other two share the first. */
@InLab
class HighAvailabilityLab {
    @Test
    @InLab.Alone
    @Lengthy
    void noWriteIsLostToADrainADeadNodeOrALostQuorum(Lab lab) {
        lab.addSecondNode();
        ClusterHandle cluster = createOnBothNodes(lab);
        assertThat(lab.hostplane("", "create", "cluster", cluster.namespace() + "/at-one-node")
                        .failed())
                .contains("has 2 nodes", "--address", "publishing.address");
        cluster.awaitSettled();
        assertThat(cluster.awaitCondition(ConditionTypes.ETCD_MEMBERS_SPREAD, "False")
                        .message())
                .contains("etcd-0, etcd-2 run on node " + Lab.NODE + ",");

        try (NumberedWrites writes = new NumberedWrites(cluster::kubeconfig)) {
            drain(lab, cluster, writes);
            uncordon(lab, cluster);
            System.out.println("The longest silence of the drain: " + writes.longestSilence());
            kill(lab, cluster, writes);
            System.out.println("The longest silence of the node's death: " + writes.longestSilence());
            replaceItsMember(lab, cluster, writes);
            loseAndRecoverQuorum(lab, cluster, writes);
        }
        cluster.awaitSettled();
        eventually(() -> assertThat(etcd(cluster).members()).hasSize(3));
        eventually(() -> assertThat(new ControlPlanePods(cluster).all()).hasSize(10));
    }

    private static ClusterHandle createOnBothNodes(Lab lab) {
        HostedCluster manifest = lab.cluster("frail", lab.nodeIpv4(), "controllerAvailabilityPolicy: HighlyAvailable");
        String reserved = "spec: {claimRef: {namespace: %s-frail, name: data-etcd-1}}"
                .formatted(manifest.getMetadata().getNamespace());
        lab.kubectl("patch", "persistentvolume", Lab.SECOND_NODE, "--patch", reserved)
                .succeeded();
        return lab.create(manifest);
    }

    private static void drain(Lab lab, ClusterHandle cluster, NumberedWrites writes) {
        assertThat(lab.kubectl("drain", Lab.SECOND_NODE, "--delete-emptydir-data", "--timeout=3m")
                        .succeeded())
                .contains("pod/etcd-1 evicted", "pod/kube-apiserver-");

        // The member waits for its volume's node, so no other may go.
        assertThat(lab.kubectl(
                                "drain",
                                Lab.NODE,
                                "--dry-run=server",
                                "--timeout=2s",
                                "--pod-selector=" + Metadata.COMPONENT_LABEL + "=etcd")
                        .failed())
                .contains("disruption budget");
        awaitDegradedButAvailable(cluster, "Unschedulable", "/etcd-1");
        writes.assertNoneLost();
    }

    private static void uncordon(Lab lab, ClusterHandle cluster) {
        ControlPlanePods pods = new ControlPlanePods(cluster);
        lab.kubectl("uncordon", Lab.SECOND_NODE).succeeded();
        eventually(
                () -> assertThat(pods.of("etcd").get(1).getSpec().getNodeName()).isEqualTo(Lab.SECOND_NODE));
        // Its successor prefers the node that has none.
        cluster.management().resource(pods.of("kube-apiserver").get(0)).delete();
        eventually(() -> assertThat(pods.all())
                .filteredOn(pod -> Lab.SECOND_NODE.equals(pod.getSpec().getNodeName()) && Readiness.isPodReady(pod))
                .map(pod -> Metadata.label(pod, Metadata.COMPONENT_LABEL).orElseThrow())
                .contains("etcd", "kube-apiserver"));
        cluster.awaitSettled();
    }

    private static void kill(Lab lab, ClusterHandle cluster, NumberedWrites writes) {
        lab.killSecondNode();

        awaitDegradedButAvailable(cluster, "NodeNotReady", "/etcd-1", Lab.SECOND_NODE);
        writes.assertNoneLost();
    }

    /** As the manual has it. */
    private static void replaceItsMember(Lab lab, ClusterHandle cluster, NumberedWrites writes) {
        List<EtcdClient.Member> before = eventuallyGet(() -> etcd(cluster).members());
        lab.kubectl("--namespace", cluster.controlPlaneNamespace(), "delete", "pvc/data-etcd-1", "--wait=false")
                .succeeded();
        lab.removeSecondNode();

        cluster.awaitSettled();
        List<EtcdClient.Member> after = eventuallyGet(() -> etcd(cluster).members());
        assertThat(after).map(EtcdClient.Member::name).containsExactlyInAnyOrder("etcd-0", "etcd-1", "etcd-2");
        // A leader that was elected after the death knows nothing of the old data, and fills the empty member as it is.
        if (!after.containsAll(before)) {
            await(cluster, Operation.REPLACE_MEMBER, Reasons.AS_EXPECTED, "etcd-1");
        }
        writes.assertNoneLost();
    }

    private static void loseAndRecoverQuorum(Lab lab, ClusterHandle cluster, NumberedWrites writes) {
        // The one that is left has had time to get all that was acknowledged.
        List<String> before = writes.acknowledged();
        writes.assertNoneLost();
        damage(lab, cluster, "etcd-0", "etcd-1");
        cluster.awaitCondition(ConditionTypes.ETCD_AVAILABLE, "False");
        ask(cluster, Operation.RECOVER_QUORUM, "now");
        awaitStepOrEnd(cluster, Operation.RECOVER_QUORUM, "Loading");
        await(cluster, Operation.RECOVER_QUORUM, Reasons.AS_EXPECTED, "the member etcd-2", "data-etcd-*");

        assertThat(writes.stored()).containsAll(before);
    }

    private static void awaitDegradedButAvailable(ClusterHandle cluster, String reason, String... words) {
        eventually(() -> {
            Condition degraded = cluster.condition(ConditionTypes.DEGRADED);
            assertThat(degraded.reason()).as(degraded.message()).isEqualTo(reason);
            assertThat(degraded.message()).contains(words);
            assertThat(List.of(ConditionTypes.AVAILABLE, ConditionTypes.ETCD_AVAILABLE))
                    .map(cluster::condition)
                    .allMatch(Condition::holds);
        });
    }

    /** Cuts the members' logs off, and restarts them. */
    private static void damage(Lab lab, ClusterHandle cluster, String... members) {
        String namespace = cluster.controlPlaneNamespace();
        for (String member : members) {
            String volume = lab.management()
                    .persistentVolumeClaims()
                    .inNamespace(namespace)
                    .withName("data-" + member)
                    .require()
                    .getSpec()
                    .getVolumeName();
            lab.onNode(
                            "sh",
                            "-c",
                            "cd /var/lib/volumes/$0/etcd/member/wal && for log in *.wal; do rm $log; echo damaged >$log; chmod a+rw $log; done",
                            volume)
                    .succeeded();
        }
        Stream.of(members)
                .forEach(member -> lab.management()
                        .pods()
                        .inNamespace(namespace)
                        .withName(member)
                        .delete());
    }

    private static EtcdClient etcd(ClusterHandle cluster) {
        String address =
                new ControlPlanePods(cluster).of("etcd").get(0).getStatus().getPodIP();
        return EtcdClient.ofPod(
                "https://" + address + ":2379",
                Secrets.text(cluster.controlPlaneSecret("etcd-signer").require(), "ca.crt")
                        .orElseThrow(),
                Secrets.credential(cluster.controlPlaneSecret("etcd-client-tls").require()),
                () -> {});
    }
}
