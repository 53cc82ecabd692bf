package io.hostplane.e2e.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.Operation;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Lengthy;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A cluster that begins with another etcd's data, by {@code restoreSnapshotURL}. */
@InLab
class SnapshotLab {
    @Test
    @InLab.Alone
    @Lengthy
    void threeMembersBeginWithASnapshot(Lab lab, @TempDir Path directory) throws IOException {
        ClusterHandle cluster = createFrom(lab, EtcdSnapshot.take(directory), "heir");

        assertThat(cluster.awaitCondition(Operation.RESTORE.condition(), "True").message())
                .contains("restoreSnapshotURL");
        cluster.awaitSettled();
        assertThat(lab.kubectl(cluster, "get", "configmaps").succeeded()).contains(EtcdSnapshot.CONFIG_MAP);
        assertThat(new ControlPlanePods(cluster).etcdMembers()).containsExactlyInAnyOrder("etcd-0", "etcd-1", "etcd-2");
    }

    private static ClusterHandle createFrom(Lab lab, EtcdSnapshot snapshot, String name) {
        ObjectNode manifest = lab.management()
                .getKubernetesSerialization()
                .convertValue(
                        lab.cluster(name, lab.nodeIpv4(), "controllerAvailabilityPolicy: HighlyAvailable"),
                        ObjectNode.class);
        String namespace = manifest.at("/metadata/namespace").asText();
        Examples.merge(
                manifest.withObject("/spec"),
                "etcd: {managementType: Managed, managed: {storage: {type: PersistentVolume, persistentVolume: {size: 8Gi}, restoreSnapshotURL: ['%s']}}}"
                        .formatted(snapshot.upload(lab, namespace, name)));
        lab.apply(manifest.toString()).succeeded();
        return new ClusterHandle(lab.management(), namespace, name);
    }
}
