package io.hostplane.common.apply;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.List;
import java.util.Map;
import org.springframework.beans.BeanUtils;

/** Objects that are reduced to their metadata, which is enough to tell that an object is still as it was applied. */
final class PartialObjectMetadata {
    private PartialObjectMetadata() {}

    /**
     * The result shares its values with the object and has no spare capacity, because a cache holds tens of thousands.
     */
    static <T extends HasMetadata> T of(Class<T> kind, HasMetadata object) {
        ObjectMeta whole = object.getMetadata();
        T partial = named(kind, object);
        ObjectMeta kept = partial.getMetadata();
        kept.setUid(whole.getUid());
        kept.setResourceVersion(whole.getResourceVersion());
        kept.setDeletionTimestamp(whole.getDeletionTimestamp());
        kept.setAnnotations(Map.copyOf(whole.getAnnotations()));
        kept.setLabels(Map.copyOf(whole.getLabels()));
        kept.setFinalizers(List.copyOf(whole.getFinalizers()));
        kept.setOwnerReferences(List.copyOf(whole.getOwnerReferences()));
        kept.setManagedFields(List.copyOf(whole.getManagedFields()));
        kept.setAdditionalProperties(Map.of());
        return partial;
    }

    /** An object that has only a namespace and a name. */
    static <T extends HasMetadata> T named(Class<T> kind, HasMetadata object) {
        ObjectMeta name = new ObjectMeta();
        name.setNamespace(object.getMetadata().getNamespace());
        name.setName(object.getMetadata().getName());
        T named = BeanUtils.instantiateClass(kind);
        named.setMetadata(name);
        return named;
    }
}
