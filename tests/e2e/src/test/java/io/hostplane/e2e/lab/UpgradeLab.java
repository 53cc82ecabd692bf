package io.hostplane.e2e.lab;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.NodeCondition;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.contract.PoolRecord;
import io.hostplane.e2e.Guests;
import io.hostplane.local.management.LocalClients;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code helm upgrade} from the previous release, which {@code tests/lab/run upgrade} installs, under a guest with a worker. */
@InLab
class UpgradeLab {
    private static final String PREVIOUS_TAG = ":previous";
    private static final String POD = "steady";

    @Test
    void aGuestAndItsWorkerGoOnThroughTheUpgrade(Lab lab, @TempDir Path directory) throws IOException {
        assertThat(imagesOfServices(lab))
                .as("The previous release is installed, as by tests/lab/run upgrade")
                .allMatch(image -> image.endsWith(PREVIOUS_TAG));
        ClusterHandle cluster = lab.create("veteran", "{}");
        Pool pool = Pool.create(lab, cluster, "");
        Machine worker = lab.newMachine("veteran", 41);
        cluster.awaitSettled();
        pool.awaitCondition(PoolConditions.VALID_PAYLOAD);
        worker.bootWithIgnition(pool.hostplane("user-data"));
        pool.awaitMember(worker);
        pool.runPod(POD, "exec sleep 86400");
        Path kubeconfig = Files.writeString(directory.resolve("kubeconfig"), cluster.kubeconfig());

        try (KubernetesClient guest = LocalClients.open(kubeconfig, "test");
                KubeletProbe probe = new KubeletProbe(lab, kubeconfig, POD)) {
            Guests.store(guest, "kept", "from before");
            List<Object> before = identityOfWorker(cluster, guest, worker);

            // As docs/getting-started/install.md has it.
            lab.helm(
                            "upgrade",
                            Lab.RELEASE,
                            Workspace.checkout().resolve("charts/hostplane").toString(),
                            "--reset-then-reuse-values",
                            "--set=image.tag=",
                            "--wait")
                    .succeeded();

            lab.services().forEach(InstalledService::awaitReady);
            assertThat(imagesOfServices(lab)).noneMatch(image -> image.endsWith(PREVIOUS_TAG));
            cluster.awaitCondition(ConditionTypes.KUBELETS_VERIFIED, "True");
            cluster.awaitCondition(Operation.ROTATE_ENCRYPTION_KEY.condition(), "True");
            cluster.awaitSettled();
            probe.assertNoOutage();
            eventually(() -> assertThat(Guests.stored(guest, "kept")).isEqualTo("from before"));
            assertThat(identityOfWorker(cluster, guest, worker)).isEqualTo(before);
        }
        // Only a kubelet that is in touch starts a pod.
        pool.runPod("afterwards", "exec sleep 86400");
        // The release has kept its bucket.
        cluster.annotate(Operation.BACKUP.annotation().orElseThrow(), "afterwards");
        eventually(() -> assertThat(cluster.get().getMetadata().getAnnotations())
                .containsEntry(StatusAnnotations.answered(Operation.BACKUP).orElseThrow(), "afterwards"));
        cluster.awaitCondition(Operation.BACKUP.condition(), "True");
    }

    private static List<String> imagesOfServices(Lab lab) {
        return lab.services().stream()
                .flatMap(service -> service.pods().stream())
                .map(pod -> pod.getSpec().getContainers().get(0).getImage())
                .toList();
    }

    /** What changes if the machine is to be replaced, its node was ever unready, or its pod has restarted. */
    private static List<Object> identityOfWorker(ClusterHandle cluster, KubernetesClient guest, Machine worker) {
        PoolRecord pool = PoolRecord.read(cluster.management()
                .configMaps()
                .inNamespace(cluster.controlPlaneNamespace())
                .withName(PoolRecord.configMap(Pool.NAME))
                .require());
        NodeCondition ready = guest.nodes().withName(worker.name()).require().getStatus().getConditions().stream()
                .filter(condition -> condition.getType().equals("Ready"))
                .findFirst()
                .orElseThrow();
        Pod pod = guest.pods().inNamespace("default").withName(POD).require();
        return List.of(
                pool.hash(),
                ready.getStatus(),
                ready.getLastTransitionTime(),
                pod.getStatus().getContainerStatuses().get(0).getContainerID());
    }
}
