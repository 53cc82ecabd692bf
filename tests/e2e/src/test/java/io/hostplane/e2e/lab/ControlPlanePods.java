package io.hostplane.e2e.lab;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.LocalPortForward;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.hostplane.api.Metadata;
import io.hostplane.common.apply.Secrets;
import io.hostplane.support.etcd.EtcdClient;
import io.hostplane.testing.ClusterHandle;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;

/** The pods of one hosted cluster. */
record ControlPlanePods(ClusterHandle cluster) {
    /** Without those that are stopping. */
    List<Pod> all() {
        return cluster.management().pods().inNamespace(cluster.controlPlaneNamespace()).list().getItems().stream()
                .filter(pod -> !pod.isMarkedForDeletion())
                .toList();
    }

    List<Pod> of(String component) {
        return all().stream()
                .filter(pod -> Metadata.label(pod, Metadata.COMPONENT_LABEL)
                        .orElseThrow()
                        .equals(component))
                .toList();
    }

    /** In the order of the pods' names. */
    List<String> uids() {
        return all().stream().map(pod -> pod.getMetadata().getUid()).toList();
    }

    int restarts() {
        return all().stream()
                .flatMap(pod -> pod.getStatus().getContainerStatuses().stream())
                .mapToInt(ContainerStatus::getRestartCount)
                .sum();
    }

    /** Their names, as etcd lists them. A port is forwarded, since a NetworkPolicy keeps the tests out. */
    List<String> etcdMembers() throws IOException {
        try (LocalPortForward forward = cluster.management()
                .pods()
                .resource(of("etcd").get(0))
                .portForward(2379, InetAddress.getLoopbackAddress(), 0)) {
            EtcdClient etcd = EtcdClient.ofPod(
                    "https://localhost:" + forward.getLocalPort(),
                    Secrets.text(cluster.controlPlaneSecret("etcd-signer").require(), "ca.crt")
                            .orElseThrow(),
                    Secrets.credential(
                            cluster.controlPlaneSecret("etcd-client-tls").require()),
                    () -> {});
            return etcd.members().stream().map(EtcdClient.Member::name).toList();
        }
    }

    /** Deletes the component's only pod, and returns when its successor is ready. */
    void replace(String component) {
        Pod old = of(component).get(0);
        cluster.management().resource(old).delete();
        eventually(() -> assertThat(of(component))
                .singleElement()
                .matches(Readiness::isPodReady)
                .extracting(pod -> pod.getMetadata().getUid())
                .isNotEqualTo(old.getMetadata().getUid()));
    }
}
