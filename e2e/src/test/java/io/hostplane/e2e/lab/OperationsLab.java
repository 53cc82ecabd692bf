package io.hostplane.e2e.lab;

import static io.hostplane.e2e.lab.OperationRequests.ask;
import static io.hostplane.e2e.lab.OperationRequests.await;
import static io.hostplane.e2e.lab.OperationRequests.awaitStepOrEnd;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.VersionStatus;
import io.hostplane.api.value.EtcdVersion;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.NumberedWrites;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Operations on control planes that run as pods, with three etcd members and a real worker. */
@InLab
class OperationsLab {
    private static final String HIGHLY_AVAILABLE = "controllerAvailabilityPolicy: HighlyAvailable";
    private static final Duration LONGEST_OUTAGE = Duration.ofSeconds(5);

    @Test
    @InLab.Alone
    @Lengthy
    void aGuestAnswersThroughAnUpgradeAndACaRotationAndKeepsItsWorker(Lab lab) throws IOException {
        ClusterHandle cluster = lab.create(
                "aging",
                "{%s, release: {image: 'registry.k8s.io/kube-apiserver:v1.33.4'}}".formatted(HIGHLY_AVAILABLE));
        Pool pool = Pool.create(lab, cluster, "");
        Machine worker = join(lab, pool, "aging", 31);
        ControlPlanePods pods = new ControlPlanePods(cluster);
        List<String> first = pods.uids();
        upgrade(cluster, "v1.34.999");
        await(cluster, Operation.UPGRADE, "ErrImagePull", "v1.34.999");
        assertThat(pods.uids()).containsAll(first);

        try (NumberedWrites writes = new NumberedWrites(cluster::kubeconfig)) {
            upgrade(cluster, "v1.34.3");
            await(cluster, Operation.UPGRADE, Reasons.IN_PROGRESS, "Moving the API server");
            assertThat(images(pods, "etcd")).containsOnly("registry.k8s.io/" + EtcdVersion.V3_6.image());
            assertThat(images(pods, "kube-scheduler")).containsOnly("registry.k8s.io/kube-scheduler:v1.33.4");
            await(cluster, Operation.UPGRADE, Reasons.AS_EXPECTED, "v1.34.3");
            cluster.awaitSettled();
            assertThat(cluster.get().status().version().history().get(0).state())
                    .isEqualTo(VersionStatus.State.COMPLETED);
            pool.awaitMember(worker);
            System.out.println("The longest silence of the upgrade: " + writes.longestSilence());

            ask(cluster, Operation.ROTATE_CA, "first");
            await(cluster, Operation.ROTATE_CA, Reasons.IN_PROGRESS, "client certificates");
            await(cluster, Operation.ROTATE_CA, Reasons.IN_PROGRESS, "alone: aging.");
            pool.rejoin(worker);
            await(cluster, Operation.ROTATE_CA, Reasons.IN_PROGRESS, "serving certificates");
            awaitStepOrEnd(cluster, Operation.ROTATE_CA, "Restarting");
            await(cluster, Operation.ROTATE_CA, Reasons.AS_EXPECTED, "Only the new CAs");

            writes.assertNoneLost();
            System.out.println("The longest silence: " + writes.longestSilence());
            assertThat(writes.longestSilence()).isLessThan(LONGEST_OUTAGE);
        }
        pool.runPod("afterwards", "exec sleep 86400");
    }

    @Test
    @Lengthy
    void aClusterSleepsAndIsRestoredFromNothingButItsBackupAndItsWorkerGoesOn(Lab lab) throws IOException {
        HostedCluster manifest = lab.cluster("phoenix", lab.nodeIpv4(), "{}");
        ClusterHandle cluster = lab.create(manifest);
        Pool pool = Pool.create(lab, cluster, "");
        join(lab, pool, "steady", 32);
        String kubeconfig = cluster.kubeconfig();

        try (NumberedWrites writes = new NumberedWrites(() -> kubeconfig)) {
            cluster.annotate(Operation.HIBERNATE, "true");
            cluster.awaitCondition(ConditionTypes.HIBERNATED, "True");
            assertThat(lab.management()
                            .pods()
                            .inNamespace(cluster.controlPlaneNamespace())
                            .list()
                            .getItems())
                    .isEmpty();
            cluster.annotate(Operation.HIBERNATE, "false");
            writes.assertNoneLost();

            List<String> before = writes.acknowledged();

            cluster.deleteAndAwait();
            ObjectNode again = lab.management().getKubernetesSerialization().convertValue(manifest, ObjectNode.class);
            again.withObject("/metadata/annotations").put("hostplane.io/restore-from", Operation.LATEST);

            lab.apply(again.toString()).succeeded();
            await(cluster, Operation.RESTORE, Reasons.AS_EXPECTED, "The data is that of backup");

            assertThat(writes.stored()).containsAll(before);
        }
        // Only a kubelet that is in touch starts a pod.
        pool.runPod("afterwards", "exec sleep 86400");
    }

    private static Machine join(Lab lab, Pool pool, String name, int number) {
        Machine machine = lab.newMachine(name, number);
        pool.cluster().awaitSettled();
        pool.awaitCondition(PoolConditions.VALID_PAYLOAD);
        machine.bootWithIgnition(pool.hostplane("user-data"));
        pool.awaitMember(machine);
        return machine;
    }

    private static void upgrade(ClusterHandle cluster, String version) {
        cluster.patchSpec("{\"release\":{\"image\":\"registry.k8s.io/kube-apiserver:%s\"}}".formatted(version));
    }

    private static List<String> images(ControlPlanePods pods, String component) {
        return pods.of(component).stream()
                .map(pod -> pod.getSpec().getContainers().get(0).getImage())
                .toList();
    }
}
