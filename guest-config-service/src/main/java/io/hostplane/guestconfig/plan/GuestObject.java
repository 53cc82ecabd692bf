package io.hostplane.guestconfig.plan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import java.util.List;
import java.util.Map;

/**
 * An object that a guest must have. The guest's admin may set the fields that it does not name.
 *
 * @param manifest the fields that are enforced
 * @param initial fields that are given to a new object, and then left alone
 * @param defaults fields that are set whenever they are missing
 * @param absent JSON pointers to fields that are removed whenever they appear
 * @param status the fields of the status that are enforced
 * @param shared whether controllers in the guest may take over the fields that are meant for them, such as a CA bundle
 */
public record GuestObject(
        ObjectNode manifest,
        ObjectNode initial,
        ObjectNode defaults,
        List<String> absent,
        ObjectNode status,
        boolean shared) {

    public static GuestObject of(ObjectNode manifest) {
        return new GuestObject(manifest, Json.object(), Json.object(), List.of(), Json.object(), false);
    }

    /** A manifest with no more than a name. */
    public static ObjectNode blank(ObjectName name) {
        ObjectNode manifest = Json.object().put("apiVersion", name.apiVersion()).put("kind", name.kind());
        ObjectNode metadata = manifest.putObject("metadata").put("name", name.name());
        if (name.namespace() != null) {
            metadata.put("namespace", name.namespace());
        }
        return manifest;
    }

    public static ObjectNode configMap(String namespace, String name, Map<String, String> data) {
        return blank(Kind.CONFIG_MAP.named(namespace, name)).set("data", Json.tree(data));
    }

    /** Builds a Secret from entries that are already in base64. */
    public static ObjectNode secret(String namespace, String name, String type, Map<String, String> data) {
        return blank(Kind.SECRET.named(namespace, name)).put("type", type).set("data", Json.tree(data));
    }

    public ObjectName name() {
        return ObjectName.of(manifest);
    }

    /** The fields are given from the object's root, as in {@code {spec: {replicas: 2}}}. */
    public GuestObject initially(ObjectNode fields) {
        return new GuestObject(manifest, fields, defaults, absent, status, shared);
    }

    public GuestObject defaulting(ObjectNode fields) {
        return new GuestObject(manifest, initial, fields, absent, status, shared);
    }

    public GuestObject without(String... pointers) {
        return new GuestObject(manifest, initial, defaults, List.of(pointers), status, shared);
    }

    public GuestObject withStatus(ObjectNode fields) {
        return new GuestObject(manifest, initial, defaults, absent, fields, shared);
    }

    public GuestObject sharedWithControllers() {
        return new GuestObject(manifest, initial, defaults, absent, status, true);
    }
}
