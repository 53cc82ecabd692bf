package io.hostplane.hostedcluster.fleet;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Remembers one value from each resource's last reconciliation that its status does not hold, until the resource is deleted. */
public final class ReconcileNotes<T extends HasMetadata, V> {
    private final Map<String, V> byUid = new ConcurrentHashMap<>();

    public ReconcileNotes(SharedCache<T> resources) {
        resources.changes().subscribe(change -> {
            if (change.after().isEmpty()) {
                change.before().ifPresent(gone -> note(gone, Optional.empty()));
            }
        });
    }

    public void note(T resource, Optional<V> value) {
        byUid.compute(resource.getMetadata().getUid(), (uid, earlier) -> value.orElse(null));
    }

    public Optional<V> of(T resource) {
        return Optional.ofNullable(byUid.get(resource.getMetadata().getUid()));
    }
}
