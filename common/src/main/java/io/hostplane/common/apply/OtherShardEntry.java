package io.hostplane.common.apply;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the objects of other shards in a cache by stubs that hold only name, version and owner. The whole object is
 * fetched if it is asked for.
 */
final class OtherShardEntry<T extends HasMetadata> {
    /** This annotation marks a stub. It exists in memory only, and is not a name that a stored object could have. */
    private static final String MARK = "(stub)";

    private final KubernetesClient client;
    private final Class<T> kind;
    private final Map<String, T> fetched = new ConcurrentHashMap<>();

    OtherShardEntry(KubernetesClient client, Class<T> kind) {
        this.client = client;
        this.kind = kind;
    }

    T of(T object, String owner) {
        T stub = PartialObjectMetadata.of(kind, object);
        ObjectMeta kept = stub.getMetadata();
        kept.setAnnotations(Map.of(Metadata.OWNER, owner, MARK, ""));
        kept.setLabels(Map.of());
        kept.setFinalizers(List.of());
        kept.setOwnerReferences(List.of());
        kept.setManagedFields(List.of());
        return stub;
    }

    /** The cached object, or the fetched one if the cached one is a stub. Null if that object no longer exists. */
    @Nullable
    T whole(T cached) {
        if (Metadata.annotation(cached, MARK).isEmpty()) {
            return cached;
        }
        String key = Metadata.key(cached);
        T known = fetched.get(key);
        if (known != null && OwnedCache.version(known) >= OwnedCache.version(cached)) {
            return known;
        }
        T live = client.resource(cached).get();
        fetched.compute(key, (unused, earlier) -> live);
        return live;
    }

    /** Drops the fetched copy, because the watch has reported a change. */
    void forget(T object) {
        fetched.remove(Metadata.key(object));
    }
}
