package io.hostplane.api.contract;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.api.v1beta1.NodePoolSpec;
import java.util.List;
import java.util.Map;

/**
 * A Kubernetes pool, as the other services know it.
 *
 * @param hash the hash in the names of the pool's current token and user-data Secrets
 */
public record PoolRecord(String name, String hash, Map<String, String> labels, List<NodePoolSpec.Taint> taints) {
    private static final String ENTRY = "pool.json";

    public static String configMap(String pool) {
        return "node-pool-" + pool;
    }

    public static PoolRecord read(ConfigMap stored) {
        return VersionedJson.read(stored, ENTRY, PoolRecord.class);
    }

    public ConfigMap toConfigMap(String namespace) {
        return VersionedJson.configMap(
                VersionedJson.named(namespace, configMap(name))
                        .addToLabels(BootNames.LABEL, BootNames.POOL)
                        .build(),
                ENTRY,
                this);
    }
}
