package io.hostplane.common.apply;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Changes single fields of an object. A server-side apply would have to repeat all the other fields. */
public final class MergePatch {
    private MergePatch() {}

    /** The changes are maps, JSON trees or model objects. A null in a tree removes its field. */
    public static <T extends HasMetadata> T send(KubernetesClient client, T object, Object changes) {
        return client.resource(object)
                .patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        client.getKubernetesSerialization().asJson(changes));
    }

    /**
     * Fails with a conflict if the object has changed since it was read. Use it for lists, which a merge patch
     * replaces as a whole.
     */
    public static <T extends HasMetadata> T sendIfUnchanged(KubernetesClient client, T object, Object changes) {
        ObjectNode guarded = client.getKubernetesSerialization()
                .convertValue(changes, ObjectNode.class)
                .deepCopy();
        guarded.withObject("/metadata")
                .put("resourceVersion", object.getMetadata().getResourceVersion());
        return send(client, object, guarded);
    }

    /** Sets one annotation, or removes it if the value is null. */
    public static <T extends HasMetadata> T annotate(
            KubernetesClient client, T object, String annotation, @Nullable String value) {
        return send(client, object, annotation(annotation, value));
    }

    /**
     * Sets the wanted annotations, and removes each present one that is not wanted. Sends nothing if there is no
     * change.
     */
    public static void keepAnnotations(
            KubernetesClient client, HasMetadata object, Map<String, String> present, Map<String, String> wanted) {
        if (!present.equals(wanted)) {
            ObjectNode changes = JsonNodeFactory.instance.objectNode();
            // The UID keeps the patch from reaching a later object of the same name.
            ObjectNode annotations = changes.putObject("metadata")
                    .put("uid", object.getMetadata().getUid())
                    .putObject("annotations");
            present.keySet().forEach(annotations::putNull);
            wanted.forEach(annotations::put);
            send(client, object, changes);
        }
    }

    /** The changes that set an annotation, or with null remove it. */
    public static ObjectNode annotation(String annotation, @Nullable String value) {
        ObjectNode changes = JsonNodeFactory.instance.objectNode();
        changes.withObject("/metadata/annotations").put(annotation, value);
        return changes;
    }
}
