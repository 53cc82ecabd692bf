package io.hostplane.api.contract;

import io.fabric8.kubernetes.api.model.ConfigMap;
import java.util.List;
import java.util.Map;

/** How many of a guest's Nodes each pool has, by kubelet version. A pool without Nodes is left out. */
public record PoolNodes(Map<String, List<Count>> pools) {
    public static final String CONFIG_MAP = "pool-nodes";

    /** The Nodes that belong to no pool are counted under this name. */
    public static final String NO_POOL = "";

    private static final String ENTRY = "nodes.json";

    /**
     * The Nodes of one version, which is spelt {@code v1.34.3}.
     *
     * @param withoutNetwork how many Nodes are unready because their kubelet finds no network plugin
     */
    public record Count(String kubeletVersion, int ready, int unready, int withoutNetwork) {
        public Count(String kubeletVersion, int ready, int unready) {
            this(kubeletVersion, ready, unready, 0);
        }
    }

    public static PoolNodes read(ConfigMap stored) {
        return VersionedJson.read(stored, ENTRY, PoolNodes.class);
    }

    public List<Count> of(String pool) {
        return pools.getOrDefault(pool, List.of());
    }

    public ConfigMap toConfigMap(String namespace) {
        return VersionedJson.configMap(
                VersionedJson.named(namespace, CONFIG_MAP).build(), ENTRY, this);
    }
}
