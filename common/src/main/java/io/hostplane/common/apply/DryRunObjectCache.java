package io.hostplane.common.apply;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Metadata;
import io.hostplane.common.plan.Draft;
import java.util.List;
import java.util.Optional;

/** Records writes in a dry run, and leaves the real cache unchanged. */
record DryRunObjectCache<T extends HasMetadata>(Class<T> kind, ObjectCache<T> cache, Draft draft, String controller)
        implements ObjectCache<T> {
    @Override
    public Optional<T> get(String key) {
        return draft.find(kind, key, () -> cache.get(key)).filter(this::isCached);
    }

    @Override
    public List<T> ownedBy(String owner) {
        return draft.over(
                kind,
                cache.ownedBy(owner),
                object -> isCached(object) && OwnedCache.owner(object).equals(Optional.of(owner)));
    }

    @Override
    public void wrote(T object) {
        draft.wrote(
                get(Metadata.key(object)).map(known -> Draft.exists(known) ? cache.withContent(known) : known), object);
    }

    @Override
    public void accept(T object) {
        // A dry run applies each object once, so there is nothing to remember.
    }

    @Override
    public boolean isAccepted(T object) {
        return !Draft.exists(object) || cache.isAccepted(object);
    }

    @Override
    public void deleteOnce(T object, Runnable request) {
        if (!object.isMarkedForDeletion()) {
            draft.deleted(object);
        }
    }

    private boolean isCached(T object) {
        return Metadata.label(object, Metadata.CONTROLLER_LABEL).equals(Optional.of(controller));
    }
}
