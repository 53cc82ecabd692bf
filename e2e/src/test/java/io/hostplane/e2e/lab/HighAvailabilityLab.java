package io.hostplane.e2e.lab;

import static io.hostplane.e2e.lab.OperationRequests.ask;
import static io.hostplane.e2e.lab.OperationRequests.await;
import static io.hostplane.e2e.lab.OperationRequests.awaitStepOrEnd;
import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.etcd.EtcdClient;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.NumberedWrites;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a HighlyAvailable control plane survives. */
@InLab
class HighAvailabilityLab {
    @Test
    @InLab.Alone
    @Lengthy
    void aMemberIsReplacedAndALostQuorumIsRebuiltFromTheSurvivor(Lab lab) {
        ClusterHandle cluster = lab.create("frail", "controllerAvailabilityPolicy: HighlyAvailable")
                .awaitSettled();
        try (NumberedWrites writes = new NumberedWrites(cluster::kubeconfig)) {
            damage(lab, cluster, "etcd-1");
            await(cluster, Operation.REPLACE_MEMBER, Reasons.AS_EXPECTED, "etcd-1");
            writes.assertNoneLost();
            eventually(() -> assertThat(etcd(cluster).members())
                    .map(EtcdClient.Member::name)
                    .containsExactlyInAnyOrder("etcd-0", "etcd-1", "etcd-2"));

            cluster.awaitSettled();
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
        cluster.awaitSettled();
        eventually(() -> assertThat(etcd(cluster).members()).hasSize(3));
        eventually(() -> assertThat(new ControlPlanePods(cluster).all()).hasSize(10));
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
