package io.hostplane.hostedcluster.nodepool;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.PoolRecord;
import io.hostplane.api.contract.UserData;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.NodePoolStatus;
import io.hostplane.common.apply.Secrets;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** One NodePool of a cluster, as a test looks at it. */
record PoolHandle(ClusterHandle cluster, String name) {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);

    /** On the cluster's release. The patch is YAML. */
    static PoolHandle create(ClusterHandle cluster, String name, String specPatch) {
        cluster.management().resource(manifest(cluster, name, specPatch)).create();
        return new PoolHandle(cluster, name);
    }

    static GenericKubernetesResource manifest(ClusterHandle cluster, String name, String specPatch) {
        ObjectNode pool = JSON.convertValue(Examples.pool(cluster.namespace(), name, cluster.name()), ObjectNode.class);
        pool.withObject("/spec/release")
                .put("image", cluster.get().getSpec().release().image());
        // The model's defaults are for the server to fill in.
        pool.withObject("/spec/management").retain("upgradeType");
        Examples.merge(pool.withObject("/spec"), specPatch);
        return JSON.convertValue(pool, GenericKubernetesResource.class);
    }

    static String json(String yaml) {
        return tree(yaml).toString();
    }

    static JsonNode tree(String yaml) {
        return JSON.unmarshal("---\n" + yaml, JsonNode.class);
    }

    Resource<NodePool> resource() {
        return cluster.management()
                .resources(NodePool.class)
                .inNamespace(cluster.namespace())
                .withName(name);
    }

    NodePoolStatus status() {
        return resource().require().getStatus();
    }

    void patch(String yaml) {
        resource().patch(MERGE, json(yaml));
    }

    /** Waits until the condition has this status for the present spec, and these words in its message. */
    NodePoolStatus.PoolCondition await(String type, String status, String... words) {
        AtomicReference<NodePoolStatus.PoolCondition> seen = new AtomicReference<>();
        eventually(() -> {
            NodePool pool = resource().require();
            seen.set(pool.getStatus().conditions().stream()
                    .filter(it -> it.type().equals(type))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("No " + type + " in " + pool.getStatus())));
            assertThat(seen.get().status()).as(pool.getStatus().toString()).isEqualTo(status);
            assertThat(seen.get().observedGeneration())
                    .isEqualTo(pool.getMetadata().getGeneration());
            Stream.of(words).forEach(word -> assertThat(seen.get().message()).contains(word));
        });
        return seen.get();
    }

    /** An object in the control plane's namespace. */
    <T extends HasMetadata> Resource<T> neighbour(Class<T> kind, String object) {
        return cluster.management()
                .resources(kind)
                .inNamespace(cluster.controlPlaneNamespace())
                .withName(object);
    }

    /** Of a Kubernetes pool. */
    String hash() {
        return PoolRecord.read(
                        neighbour(ConfigMap.class, PoolRecord.configMap(name)).require())
                .hash();
    }

    String awaitHashOtherThan(String hash) {
        eventually(() -> assertThat(hash()).isNotEqualTo(hash));
        return hash();
    }

    Resource<Secret> token(String hash) {
        return neighbour(Secret.class, BootNames.tokenSecret(name, hash));
    }

    UserData userData(String hash) {
        return UserData.read(Secrets.text(
                        neighbour(Secret.class, BootNames.userDataSecret(name, hash))
                                .require(),
                        BootNames.USER_DATA_KEY)
                .orElseThrow());
    }

    Optional<String> expiry(String hash) {
        return Metadata.annotation(token(hash).require(), BootNames.TOKEN_EXPIRES);
    }

    /** What the pool has in the control plane's namespace. */
    List<String> objects(Class<? extends HasMetadata> kind) {
        return cluster
                .management()
                .resources(kind)
                .inNamespace(cluster.controlPlaneNamespace())
                .withLabel(Metadata.CONTROLLER_LABEL, "node-pool")
                .list()
                .getItems()
                .stream()
                .map(object -> object.getMetadata().getName())
                .toList();
    }
}
