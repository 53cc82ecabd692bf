package io.hostplane.common;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ManagedFieldsEntry;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.text.KubernetesJson;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the API server's record of who set which field. */
public final class ManagedFields {
    private static final KubernetesSerialization JSON = KubernetesJson.SHARED;

    private ManagedFields() {}

    /** The fields that a manager has applied to an object, or to one of its subresources, and still owns. */
    public static JsonNode applied(HasMetadata object, String manager, @Nullable String subresource) {
        return object.getMetadata().getManagedFields().stream()
                .filter(entry -> isApplyBy(entry, manager)
                        && Objects.equals(entry.getSubresource(), subresource)
                        && entry.getFieldsV1() != null)
                .findFirst()
                .map(entry -> JSON.convertValue(entry.getFieldsV1(), JsonNode.class))
                .orElse(MissingNode.getInstance());
    }

    /** Whether the live object is still as this manager applied it. */
    public static boolean stillApplied(HasMetadata live, String manager, ObjectNode sent) {
        return coverObject(applied(live, manager, null), sent, JSON.convertValue(live, JsonNode.class));
    }

    public static boolean isApplyBy(ManagedFieldsEntry entry, String manager) {
        return manager.equals(entry.getManager()) && "Apply".equals(entry.getOperation());
    }

    /**
     * Whether this manager still owns every field that it sent. Whoever changes or removes a field takes over its
     * ownership, so this check sees drift without comparing values, which the server may have defaulted or normalized.
     */
    private static boolean coverObject(JsonNode owned, ObjectNode sent, JsonNode live) {
        ObjectNode tracked = sent.deepCopy().without(List.of("apiVersion", "kind"));
        tracked.withObject("/metadata").remove(List.of("name", "namespace"));
        return cover(owned, tracked, live);
    }

    private static boolean cover(JsonNode owned, JsonNode sent, JsonNode live) {
        if (owned.isMissingNode()) {
            return sent.isContainerNode() && sent.isEmpty();
        }
        if (owned.isEmpty()) {
            // The field is either owned as a whole, or is a free-form map, whose own entry remains after another
            // manager has taken its last field.
            return !sent.isObject() || live.isMissingNode() || contains(live, sent);
        }
        if (sent.isArray()) {
            return sent.valueStream()
                    .allMatch(item -> owned.propertyStream()
                            .anyMatch(entry -> coversItem(entry.getKey(), entry.getValue(), item)));
        }
        return sent.propertyStream()
                .allMatch(
                        field -> cover(owned.path("f:" + field.getKey()), field.getValue(), live.path(field.getKey())));
    }

    private static boolean coversItem(String selector, JsonNode owned, JsonNode item) {
        if (!selector.startsWith("k:") && !selector.startsWith("v:")) {
            return false;
        }
        JsonNode key = JSON.unmarshal("[" + selector.substring(2) + "]", JsonNode.class)
                .path(0);
        if (selector.startsWith("v:")) {
            return key.equals(item);
        }
        // A key field that was not sent, such as a port's protocol, has the server's default.
        boolean sameKey = key.propertyStream()
                .allMatch(field -> !item.has(field.getKey())
                        || item.get(field.getKey())
                                .asText()
                                .equals(field.getValue().asText()));
        return sameKey && cover(owned, item, MissingNode.getInstance());
    }

    private static boolean contains(JsonNode live, JsonNode sent) {
        if (!sent.isObject()) {
            return sent.toString().equals(live.toString());
        }
        return sent.propertyStream().allMatch(field -> contains(live.path(field.getKey()), field.getValue()));
    }
}
