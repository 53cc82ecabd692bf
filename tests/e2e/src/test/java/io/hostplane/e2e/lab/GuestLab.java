package io.hostplane.e2e.lab;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.e2e.Guests;
import io.hostplane.e2e.SharedEtcd;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The life of a hosted cluster as pods. */
@InLab
class GuestLab {
    /** Longer than the interval of the probes. */
    private static final Duration REST = Duration.ofSeconds(12);

    @Test
    @InLab.Alone
    @Lengthy
    void podsRestartForTheirOwnChangesAndForNoChangeOfHostplane(Lab lab) {
        ClusterHandle cluster = lab.create("c", "{}").awaitSettled();
        ControlPlanePods pods = new ControlPlanePods(cluster);
        List<String> first = pods.uids();

        lab.upgrade().succeeded();
        lab.kubectl("--namespace", Lab.RELEASE, "rollout", "restart", "deployment")
                .succeeded();
        lab.kubectl("--namespace", Lab.RELEASE, "rollout", "status", "deployment")
                .succeeded();
        lab.services().forEach(InstalledService::awaitReady);
        String controlPlane = cluster.controlPlane().get().getMetadata().getUid();
        cluster.controlPlane().delete();
        eventually(() -> assertThat(cluster.controlPlane().get())
                .matches(it -> !it.getMetadata().getUid().equals(controlPlane)
                        && it.status().ready()));
        cluster.awaitCondition(ConditionTypes.GUEST_CONFIGURED, "True");
        String version = cluster.awaitSettled().get().getMetadata().getResourceVersion();
        throughout(REST, () -> {
            assertThat(pods.uids()).isEqualTo(first);
            assertThat(cluster.get().getMetadata().getResourceVersion()).isEqualTo(version);
        });

        cluster.controlPlaneSecret("scheduler-server").delete();
        eventually(() -> assertThat(pods.uids())
                .hasSize(4)
                .containsAll(first.subList(0, 3))
                .doesNotContain(first.get(3)));

        List<String> second = pods.uids();
        cluster.annotate(ControlPlaneOptions.RESTART_DATE, "now");
        eventually(() -> assertThat(pods.uids()).hasSize(4).doesNotContainAnyElementsOf(second));
        cluster.awaitSettled();
    }

    @Test
    @InLab.Alone
    void aHighlyAvailableGuestTakesWritesWhileAnEtcdMemberIsDown(Lab lab) {
        ClusterHandle cluster = lab.create("ha", "controllerAvailabilityPolicy: HighlyAvailable")
                .awaitSettled();
        ControlPlanePods pods = new ControlPlanePods(cluster);
        assertThat(pods.all()).hasSize(10);
        assertThat(pods.restarts()).isZero();
        List<String> members = pods.uids().subList(0, 3);

        try (KubernetesClient guest = cluster.connect()) {
            // So that the member stays down.
            lab.kubectl("cordon", Lab.NODE).succeeded();
            try {
                lab.kubectl("--namespace", cluster.controlPlaneNamespace(), "delete", "pod/etcd-0")
                        .succeeded();
                cluster.annotate(ControlPlaneOptions.REQUEST_OVERRIDE + "etcd.etcd", "memory=129Mi");
                AtomicInteger written = new AtomicInteger();
                throughout(REST, () -> Guests.store(guest, "write-" + written.incrementAndGet(), "taken"));

                assertThat(cluster.awaitCondition(ConditionTypes.DEGRADED, "True")
                                .message())
                        .contains("etcd-0", "Unschedulable");
                assertThat(cluster.condition(ConditionTypes.AVAILABLE).holds()).isTrue();
                assertThat(pods.uids())
                        .as("The change waits for the quorum's sake")
                        .containsAll(members.subList(1, 3));
            } finally {
                lab.kubectl("uncordon", Lab.NODE).succeeded();
            }

            eventually(() -> assertThat(pods.uids()).doesNotContainAnyElementsOf(members));
            cluster.awaitSettled();
            assertThat(Guests.stored(guest, "write-1")).isEqualTo("taken");
        }
    }

    @Test
    @Lengthy
    void twoClustersShareOneUnmanagedEtcdAndNoData(Lab lab) {
        ClusterHandle host = lab.create("host", "{}").awaitSettled();

        SharedEtcd.keepsTwoClustersApart(
                host, "https://etcd.%s.svc:2379".formatted(host.controlPlaneNamespace()), (name, spec) -> {
                    HostedCluster cluster = lab.cluster(name, lab.nodeIpv4(), spec);
                    cluster.getMetadata().setNamespace(host.namespace());
                    return lab.create(cluster);
                });
    }
}
