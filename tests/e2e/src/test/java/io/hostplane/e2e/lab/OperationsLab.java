package io.hostplane.e2e.lab;

import static io.hostplane.e2e.lab.OperationRequests.ask;
import static io.hostplane.e2e.lab.OperationRequests.await;
import static io.hostplane.e2e.lab.OperationRequests.awaitStepOrEnd;
import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.Operation;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.VersionStatus;
import io.hostplane.api.value.EtcdVersion;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.e2e.Guests;
import io.hostplane.local.management.LocalClients;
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
    private static final String AGED_ETCD = "registry.k8s.io/etcd:3.5.24-0";
    private static final Duration LONGEST_OUTAGE = Duration.ofSeconds(5);

    @Test
    @InLab.Alone
    @Lengthy
    void aGuestAnswersThroughAnUpgradeAndACaRotationAndKeepsItsWorker(Lab lab) throws IOException {
        ClusterHandle cluster = createAging(lab);
        Pool pool = Pool.create(lab, cluster, "");
        Machine worker = join(lab, pool, "aging", 31);
        ControlPlanePods pods = new ControlPlanePods(cluster);
        List<String> first = pods.uids();
        upgrade(cluster, "v1.34.999");
        await(cluster, Operation.UPGRADE, "ErrImagePull", "v1.34.999");
        assertThat(pods.uids()).containsAll(first);

        try (NumberedWrites writes = new NumberedWrites(cluster::kubeconfig)) {
            upgrade(cluster, "v1.34.3");
            await(cluster, Operation.UPGRADE, Reasons.IN_PROGRESS, "move to " + EtcdVersion.V3_5);
            await(cluster, Operation.UPGRADE, Reasons.IN_PROGRESS, "move to " + EtcdVersion.V3_6);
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
        ClusterHandle cluster = lab.create("phoenix", "{}");
        String name = cluster.namespace() + "/" + cluster.name();
        Pool pool = Pool.create(lab, cluster, "");
        Machine worker = join(lab, pool, "steady", 32);
        pool.runPod("steady", "exec sleep 86400");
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
        }

        try (KubernetesClient guest = LocalClients.open(kubeconfig, "test")) {
            String container = containerOf(guest, "steady");
            Guests.store(guest, "last", "before the deletion");
            lab.hostplane("", "delete", "cluster", name, "--yes").succeeded();
            // The pool, its ConfigMap and the pull Secret must come from the backup too.
            lab.kubectl("delete", "namespace", cluster.namespace()).succeeded();

            lab.hostplane("", "restore", name).succeeded();

            assertThat(Guests.stored(guest, "last")).isEqualTo("before the deletion");
            // The backup says that the node is Ready, but only a kubelet that is in touch starts a pod.
            pool.runPod("afterwards", "exec sleep 86400");
            pool.awaitMember(worker);
            assertThat(guest.pods().inNamespace("default").withName("steady").getLog())
                    .startsWith("started");
            assertThat(containerOf(guest, "steady")).isEqualTo(container);
        }
        eventually(() -> assertThat(pool.status().replicas()).isEqualTo(1));
    }

    /** A cluster of 1.33 with the etcd that the previous release gave it, from which there is no direct way to 3.6. */
    private static ClusterHandle createAging(Lab lab) {
        HostedCluster manifest = lab.cluster(
                "aging",
                lab.nodeIpv4(),
                "{%s, release: {image: 'registry.k8s.io/kube-apiserver:v1.33.4'}}".formatted(HIGHLY_AVAILABLE));
        lab.management()
                .resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withNamespace(manifest.getMetadata().getNamespace())
                        .withName("etcd")
                        .endMetadata()
                        .addToData(
                                "components.yaml",
                                "{formatVersion: 1, components: {etcd: {image: '%s'}}}".formatted(AGED_ETCD))
                        .build())
                .create();
        manifest.getMetadata().getAnnotations().put(ControlPlaneOptions.COMPONENTS, "etcd");
        ClusterHandle cluster = lab.create(manifest).awaitSettled();
        MergePatch.annotate(lab.management(), cluster.get(), ControlPlaneOptions.COMPONENTS, null);
        eventually(
                () -> assertThat(cluster.controlPlane().require().getMetadata().getAnnotations())
                        .doesNotContainKey(ControlPlaneOptions.COMPONENTS));
        return cluster;
    }

    private static String containerOf(KubernetesClient guest, String pod) {
        return guest.pods()
                .inNamespace("default")
                .withName(pod)
                .require()
                .getStatus()
                .getContainerStatuses()
                .get(0)
                .getContainerID();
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
