package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.common.apply.Secrets;
import io.hostplane.testing.ClusterHandle;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Two clusters on one unmanaged etcd, in either runtime. A third cluster's etcd plays the user's own. */
public final class SharedEtcd {
    private SharedEtcd() {}

    /** The function creates a cluster from a name and a spec patch, in the host's namespace. Returns their prefixes in etcd, once they are deleted; the second was told to keep its data. */
    public static List<String> keepsTwoClustersApart(
            ClusterHandle host, String etcdUrl, BiFunction<String, String, ClusterHandle> create) {
        Map<String, String> client =
                host.controlPlaneSecret("etcd-client-tls").require().getData();
        host.management()
                .resource(Secrets.ofEncoded(
                        host.namespace(),
                        "etcd-client",
                        "Opaque",
                        Map.of(
                                "etcd-client-ca.crt",
                                        host.controlPlaneSecret("etcd-signer")
                                                .require()
                                                .getData()
                                                .get("ca.crt"),
                                "etcd-client.crt", client.get("tls.crt"),
                                "etcd-client.key", client.get("tls.key"))))
                .create();
        String spec =
                "etcd: {managementType: Unmanaged, unmanaged: {endpoint: '%s', tls: {clientSecret: {name: etcd-client}}}}"
                        .formatted(etcdUrl);
        List<ClusterHandle> clusters = List.of(create.apply("left", spec), create.apply("right", spec));

        for (ClusterHandle cluster : clusters) {
            try (KubernetesClient guest = cluster.awaitSettled().connect()) {
                Guests.store(guest, "same-name", cluster.name());
            }
        }

        for (ClusterHandle cluster : clusters) {
            try (KubernetesClient guest = cluster.connect()) {
                assertThat(Guests.stored(guest, "same-name")).isEqualTo(cluster.name());
            }
            assertThat(cluster.condition(ConditionTypes.ETCD_AVAILABLE).holds()).isTrue();
            assertThat(cluster.condition(ConditionTypes.ALL_FIELDS_APPLIED).holds())
                    .isTrue();
            assertThat(cluster.controlPlaneSecret("etcd-server-tls").get())
                    .as("No etcd of its own")
                    .isNull();
        }
        List<String> prefixes = clusters.stream()
                .map(cluster -> "/hostplane/%s/%s/"
                        .formatted(
                                cluster.controlPlaneNamespace(),
                                cluster.get().getSpec().clusterID()))
                .toList();
        clusters.get(1).annotate(Operation.KEEP_ETCD_DATA, "true");
        clusters.forEach(cluster -> cluster.management().resource(cluster.get()).delete());
        eventually(() -> assertThat(clusters).allMatch(cluster -> cluster.get() == null));
        return prefixes;
    }
}
