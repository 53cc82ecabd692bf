package io.hostplane.common.remote;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** Names an object in a guest. Its JSON is part of a stored format. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ObjectName(
        String apiVersion, String kind, @Nullable String namespace, String name) {
    public static ObjectName of(JsonNode object) {
        return new ObjectName(
                object.path("apiVersion").asText(),
                object.path("kind").asText(),
                object.at("/metadata/namespace").textValue(),
                object.at("/metadata/name").asText());
    }

    public Kind type() {
        return new Kind(apiVersion, kind);
    }

    /** A key that is the same under every version of the object's API. */
    public String identity() {
        return apiVersion.substring(0, apiVersion.indexOf('/') + 1) + this;
    }

    /** {@code namespace/name}, or the name alone. */
    public String key() {
        return namespace == null ? name : namespace + "/" + name;
    }

    @Override
    public String toString() {
        return kind + " " + key();
    }
}
