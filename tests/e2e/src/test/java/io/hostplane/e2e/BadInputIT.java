package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Lengthy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A cluster that cannot run says why, and runs once that is mended. */
@SharedHostplane.Together
@Execution(ExecutionMode.CONCURRENT)
@Lengthy
class BadInputIT {
    @Test
    void aMissingPullSecretAndThenAVersionThatIsNotInstalled(LocalHostplane hostplane) {
        ClusterHandle cluster = hostplane.create(
                "older", "{pullSecret: {name: later}, release: {image: 'registry.k8s.io/kube-apiserver:v1.33.4'}}");

        Condition missing = cluster.awaitCondition(ConditionTypes.VALID_CONFIGURATION, "False");
        assertThat(missing.reason()).isEqualTo(Reasons.SECRET_NOT_FOUND);
        assertThat(missing.message()).contains("Secret clusters/later", "spec.pullSecret");

        Secret pullSecret = Examples.pullSecret("clusters");
        pullSecret.getMetadata().setName("later");
        hostplane.management().resource(pullSecret).create();
        Condition notInstalled = cluster.awaitCondition(ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION, "False");
        assertThat(notInstalled.reason()).isEqualTo(Reasons.VERSION_NOT_INSTALLED);
        assertThat(cluster.condition(ConditionTypes.AVAILABLE).message())
                .contains("hostplane install-programs v1.33.4");

        hostplane.installPrograms(new KubernetesVersion(1, 33, 4)).succeeded();
        try (KubernetesClient guest = cluster.awaitSettled().connect()) {
            assertThat(guest.getKubernetesVersion().getGitVersion()).isEqualTo("v1.33.4");
            Guests.store(guest, "kept", "across versions");

            cluster.patchSpec("{\"release\":{\"image\":\"registry.k8s.io/kube-apiserver:v1.34.3\"}}");
            cluster.awaitSettled();
            assertThat(guest.getKubernetesVersion().getGitVersion()).isEqualTo("v1.34.3");
            assertThat(Guests.stored(guest, "kept")).isEqualTo("across versions");
        }
        assertThat(cluster.get().status().version().history())
                .extracting(update -> update.version() + " " + update.state())
                .containsExactly("1.34.3 COMPLETED", "1.33.4 COMPLETED");
        cluster.deleteAndAwait();
    }

    @Test
    void overlappingNetworks(LocalHostplane hostplane) {
        ClusterHandle cluster = hostplane.create("overlap", "networking: {serviceNetwork: [{cidr: 10.132.0.0/16}]}");

        assertThat(cluster.awaitCondition(ConditionTypes.VALID_CONFIGURATION, "False")
                        .message())
                .contains(
                        "clusterNetwork[0] (10.132.0.0/14) overlaps spec.networking.serviceNetwork[0] (10.132.0.0/16)");
        assertThatThrownBy(
                        () -> cluster.patchSpec("{\"networking\":{\"serviceNetwork\":[{\"cidr\":\"10.96.0.0/16\"}]}}"))
                .hasMessageContaining("serviceNetwork is immutable");
        cluster.deleteAndAwait();
    }

    @Test
    void aPortThatIsTaken(LocalHostplane hostplane) throws IOException {
        ClusterHandle cluster;
        try (ServerSocket squatter = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            cluster = hostplane.create(
                    "crowded",
                    Examples.services("{type: NodePort, nodePort: {address: localhost, port: %d}}"
                            .formatted(squatter.getLocalPort())));

            assertThat(cluster.awaitCondition(ConditionTypes.DEGRADED, "True").message())
                    .contains("kube-apiserver exits while starting", "address already in use");
        }
        cluster.awaitCondition(ConditionTypes.AVAILABLE, "True");

        // Its HostedControlPlane goes first, and the cluster before a new one is made.
        Path directory = hostplane.guest(cluster).directory();
        cluster.patchSpec("{\"release\":{\"image\":\"kube-apiserver:untagged\"}}");
        cluster.awaitCondition(ConditionTypes.VALID_CONFIGURATION, "False");
        cluster.controlPlane().delete();
        eventually(() -> assertThat(cluster.controlPlane().get()).isNull());
        assertThat(directory.resolve("data/etcd")).exists();
        cluster.deleteAndAwait();
        eventually(() -> assertThat(directory).doesNotExist());
        assertThat(LocalHostplane.processesIn(directory)).isEmpty();
    }
}
