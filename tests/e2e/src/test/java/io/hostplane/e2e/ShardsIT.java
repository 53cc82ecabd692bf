package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.Shards;
import io.hostplane.client.fleet.ClusterSnapshot;
import io.hostplane.local.process.ProcessId;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.NumberedWrites;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real guest moves to a second set of services, which the test starts with the first ones' command lines. */
@Lengthy
@SharedHostplane.Alone
class ShardsIT {
    private static final String EAST = "east";
    private static final List<String> OF_CONTROL_PLANES = List.of("control-plane", "guest-config", "ignition-endpoint");

    @Test
    void aGuestMovesThereAndBackWithoutARestartOrALostWrite(LocalHostplane hostplane, @TempDir Path temporary)
            throws IOException {
        ClusterHandle demo = hostplane.demo();
        List<ProcessId> processes = hostplane.processesOf(demo);
        List<Process> shard = new ArrayList<>();
        try (NumberedWrites writes = new NumberedWrites(demo::kubeconfig)) {
            // Asked for before the shard runs, so each service finds out by itself that it has come.
            label(demo, '"' + EAST + '"');
            for (String service : ClusterSnapshot.SERVICES) {
                shard.add(hostplane.startAnother(
                        service,
                        temporary.resolve(service + ".log"),
                        "--server.port=0",
                        "--hostplane.ignition.port=" + Workspace.ports().claimAny(temporary),
                        "--hostplane.ignition.address=" + address(demo),
                        "--hostplane.shard.name=" + EAST));
            }
            awaitIn(EAST, demo);
            hostplane.awaitDemoAtRest();
            assertThat(hostplane.processesOf(demo)).isEqualTo(processes);

            AuditLog audit = hostplane.audit();
            assertThat(hostplane.run("", "reconcile", "clusters/demo").succeeded())
                    .containsOnlyOnce("Queued hosted-cluster:")
                    .containsOnlyOnce("Queued control-plane:");
            try (KubernetesClient guest = demo.connect()) {
                var clusterInfo = guest.configMaps().inNamespace("kube-public").withName("cluster-info");
                clusterInfo.delete();
                eventually(() -> assertThat(clusterInfo.get()).isNotNull());
            }
            ProcessId scheduler =
                    hostplane.guest(demo).running("kube-scheduler").orElseThrow();
            scheduler.kill();
            eventually(() -> assertThat(hostplane.processesOf(demo)).doesNotContain(scheduler));
            hostplane.awaitDemoAtRest();
            assertThat(temporary.resolve(ClusterSnapshot.CONTROL_PLANES + ".log"))
                    .content()
                    .contains("Starting kube-scheduler");
            assertThat(audit.writes("hostplane-"))
                    .allMatch(write -> write.userAgent().contains("-east/"));

            label(demo, "null");
            awaitIn(Shards.DEFAULT, demo);
            writes.assertNoneLost();
            ClusterSnapshot.SERVICES.forEach(service ->
                    assertThat(temporary.resolve(service + ".log")).content().doesNotContain(" ERROR "));
        } finally {
            shard.forEach(Process::destroy);
        }
    }

    private static String address(ClusterHandle cluster) {
        return cluster.get().status().ignitionEndpoint();
    }

    private static void label(ClusterHandle cluster, String json) {
        cluster.management()
                .resource(cluster.get())
                .patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        "{\"metadata\":{\"labels\":{\"%s\":%s}}}".formatted(Shards.LABEL, json));
    }

    private static void awaitIn(String shard, ClusterHandle cluster) {
        eventually(() -> {
            assertThat(Shards.holder(cluster.get(), "hosted-cluster")).isEqualTo(shard);
            assertThat(OF_CONTROL_PLANES)
                    .allSatisfy(controller -> assertThat(
                                    Shards.holder(cluster.controlPlane().require(), controller))
                            .isEqualTo(shard));
        });
    }
}
