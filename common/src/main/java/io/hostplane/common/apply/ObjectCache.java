package io.hostplane.common.apply;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.List;
import java.util.Optional;

/** What an {@link Applier} knows of one kind of object, and where it records its writes. */
interface ObjectCache<T extends HasMetadata> {
    Optional<T> get(String key);

    /** The object with its content, which a metadata-only cache must fetch. */
    default T withContent(T known) {
        return known;
    }

    List<T> ownedBy(String owner);

    void wrote(T object);

    /** Remembers that this version of the object matches what was applied. */
    void accept(T object);

    boolean isAccepted(T object);

    /** Runs the request unless the object is already being deleted. */
    void deleteOnce(T object, Runnable request);
}
