package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.common.apply.Secrets;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.local.process.ProcessId;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What breaks is mended, what cannot be mended is reported, and what is well is left alone. */
@SharedHostplane.Alone
class RepairIT {
    /** Longer than the interval of the probes. */
    private static final Duration REST = Duration.ofSeconds(12);

    private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);

    private final LocalHostplane hostplane;
    private final ClusterHandle demo;

    RepairIT(LocalHostplane hostplane) {
        this.hostplane = hostplane;
        this.demo = hostplane.demo();
    }

    @Test
    @Lengthy
    void atRestAndThroughRestartsTheServicesWriteOnlyTheirLeasesAndTheGuestRunsOn() {
        List<ProcessId> processes = hostplane.processesOf(demo);
        AuditLog audit = hostplane.audit();

        Map<String, ProcessId> old = hostplane.services();
        old.get(LocalHostplane.CLUSTERS).end(Duration.ofSeconds(30));
        old.values().forEach(ProcessId::kill);
        try (KubernetesClient guest = hostplane.connectToDemo()) {
            assertThat(guest.raw("/readyz")).isEqualTo("ok");
        }
        old.forEach(hostplane::awaitSuccessor);

        throughout(REST, () -> assertThat(audit.writes("hostplane-")).isEmpty());

        assertThat(hostplane.processesOf(demo)).isEqualTo(processes);
        for (String service : LocalHostplane.SERVICES) {
            assertThat(audit.requests("hostplane-" + service))
                    .anyMatch(request -> request.isWrite() && request.resource().equals("leases"));
        }
    }

    @Test
    void deletedAndEditedObjectsAreRestored() {
        String kubeconfig = demo.kubeconfig();
        Map<String, String> pullSecret =
                demo.controlPlaneSecret("pull-secret").get().getData();
        List<ProcessId> processes = hostplane.processesOf(demo);

        demo.kubeconfigSecret().delete();
        demo.controlPlaneSecret("pull-secret").patch(MERGE, "{\"data\":{\".dockerconfigjson\":\"e30=\"}}");
        demo.controlPlaneSecret("admin-kubeconfig").patch(MERGE, "{\"data\":{\"kubeconfig\":null}}");
        demo.controlPlane().patch(MERGE, "{\"spec\":{\"infraID\":\"edited\"}}");
        hostplane
                .management()
                .namespaces()
                .withName("clusters-demo")
                .patch(MERGE, "{\"metadata\":{\"labels\":null,\"annotations\":null}}");
        demo.controlPlaneSecret("scheduler-server").delete();

        eventually(() -> {
            assertThat(demo.kubeconfig()).isEqualTo(kubeconfig);
            assertThat(demo.controlPlaneSecret("pull-secret").get().getData()).isEqualTo(pullSecret);
            assertThat(Secrets.text(demo.controlPlaneSecret("admin-kubeconfig").get(), "kubeconfig"))
                    .contains(kubeconfig);
            assertThat(demo.controlPlane().get().getSpec().infraID())
                    .isEqualTo(demo.get().getSpec().infraID());
            assertThat(hostplane
                            .management()
                            .namespaces()
                            .withName("clusters-demo")
                            .get()
                            .getMetadata()
                            .getLabels())
                    .containsKey(Metadata.CONTROL_PLANE_LABEL);
            assertThat(hostplane.processesOf(demo))
                    .as("only the scheduler has a new certificate")
                    .startsWith(processes.subList(0, 3).toArray(ProcessId[]::new))
                    .doesNotContain(processes.get(3));
        });
    }

    @Test
    void aDeletedCaComesBackFromTheStoreAndNothingRestarts() {
        Secret authority = demo.controlPlaneSecret("root-ca").get();
        String kubeconfig = demo.kubeconfig();
        List<ProcessId> processes = hostplane.processesOf(demo);

        demo.controlPlaneSecret("root-ca").delete();

        eventually(() -> assertThat(demo.controlPlaneSecret("root-ca").require().getData())
                .isEqualTo(authority.getData()));
        demo.awaitSettled();
        assertThat(demo.kubeconfig()).isEqualTo(kubeconfig);
        assertThat(hostplane.processesOf(demo)).isEqualTo(processes);
    }

    @Test
    void lostEtcdDataIsReportedAndNoEmptyEtcdTakesItsPlace() throws IOException {
        ProcessGroup guest = hostplane.guest(demo);
        Path data = guest.directory().resolve("data/etcd");
        Path aside = Files.move(data, data.resolveSibling("aside"));

        guest.running("etcd").orElseThrow().kill();

        assertThat(demo.awaitCondition(ConditionTypes.DEGRADED, "True").reason())
                .isEqualTo(Reasons.ETCD_DATA_LOST);
        throughout(Duration.ofSeconds(2), () -> assertThat(data).doesNotExist());
        Files.move(aside, data);
        demo.awaitCondition(ConditionTypes.DEGRADED, "False");
    }

    @Test
    void aDeletedHostedControlPlaneComesBackAndNothingRestarts() {
        List<ProcessId> processes = hostplane.processesOf(demo);
        String uid = demo.controlPlane().get().getMetadata().getUid();
        String kubeconfig = demo.kubeconfig();

        demo.controlPlane().delete();

        eventually(() -> {
            assertThat(demo.controlPlane().get().getMetadata().getUid()).isNotEqualTo(uid);
            assertThat(demo.controlPlane().get().status().ready()).isTrue();
        });
        assertThat(hostplane.processesOf(demo)).isEqualTo(processes);
        assertThat(demo.kubeconfig()).isEqualTo(kubeconfig);
    }
}
