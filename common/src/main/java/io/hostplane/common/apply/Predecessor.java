package io.hostplane.common.apply;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ManagedFieldsEntry;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A field manager whose work this service has taken over. While it co-owns a field, leaving that field out of an apply
 * would not remove the field.
 */
public record Predecessor(String manager) {
    private static final String STATUS = "status";

    boolean hasFieldsIn(HasMetadata object) {
        return object.getMetadata().getManagedFields().stream().anyMatch(entry -> isIts(entry, null));
    }

    /**
     * Removes the predecessor from the managed fields of an object that an apply has just returned. Fields that only
     * the predecessor had set remain, with no owner.
     */
    <T extends HasMetadata> T dismiss(KubernetesClient client, T applied) {
        return store(
                client,
                applied,
                applied.getMetadata().getManagedFields().stream()
                        .filter(entry -> !isIts(entry, null))
                        .toList());
    }

    /**
     * Transfers the predecessor's status fields to the new manager, whose next apply then removes those that it does
     * not repeat.
     *
     * @return whether that changed the resource
     */
    public boolean bequeathStatus(KubernetesClient client, HasMetadata resource, String heir) {
        List<ManagedFieldsEntry> entries = resource.getMetadata().getManagedFields();
        Optional<ManagedFieldsEntry> status =
                entries.stream().filter(entry -> isIts(entry, STATUS)).findFirst();
        status.ifPresent(found -> store(
                client,
                resource,
                Stream.concat(
                                entries.stream()
                                        .filter(entry -> !isIts(entry, STATUS)
                                                && !(heir.equals(entry.getManager())
                                                        && STATUS.equals(entry.getSubresource()))),
                                Stream.of(found.edit()
                                        .withManager(heir)
                                        .withOperation("Apply")
                                        .build()))
                        .toList()));
        return status.isPresent();
    }

    private boolean isIts(ManagedFieldsEntry entry, @Nullable String subresource) {
        return manager.equals(entry.getManager()) && Objects.equals(entry.getSubresource(), subresource);
    }

    private static <T extends HasMetadata> T store(
            KubernetesClient client, T object, List<ManagedFieldsEntry> entries) {
        Map<String, Object> metadata =
                Map.of("resourceVersion", object.getMetadata().getResourceVersion(), "managedFields", entries);
        return MergePatch.send(client, object, Map.of("metadata", metadata));
    }
}
