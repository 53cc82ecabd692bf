package io.hostplane.guestconfig.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.api.GuestOptions;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.common.spec.YamlDocuments;
import io.hostplane.common.status.Problem;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads the objects in a ConfigMap's entries, as kubectl reads files. */
final class ManifestFiles {
    private static final Pattern API_VERSION = Pattern.compile("([a-z0-9][-.a-z0-9]*/)?[a-z0-9]+");

    private static final int MAX_OBJECTS = 2000;

    private ManifestFiles() {}

    /** Reads the ConfigMaps in the given order. Throws a {@link Problem} as soon as they hold too many objects. */
    static List<ObjectNode> read(List<String> names, Function<String, ConfigMap> configMaps) {
        List<ObjectNode> objects = new ArrayList<>();
        for (String name : names) {
            objects.addAll(read(configMaps.apply(name)));
            if (objects.size() > MAX_OBJECTS) {
                throw Problem.invalid("The ConfigMaps of %s hold more than %d objects. Install the rest in another way."
                        .formatted(GuestOptions.MANIFESTS, MAX_OBJECTS));
            }
        }
        return objects;
    }

    /** Reads the entries in the order of their names. Throws a {@link Problem} that names the entry and the document. */
    private static List<ObjectNode> read(ConfigMap source) {
        List<ObjectNode> objects = new ArrayList<>();
        ManifestEntries.of(source).forEach((entry, text) -> {
            String place = "the entry '%s' of ConfigMap %s"
                    .formatted(entry, source.getMetadata().getName());
            List<JsonNode> documents = YamlDocuments.read(text, place);
            for (int i = 0; i < documents.size(); i++) {
                add(documents.get(i), "Document %d in %s".formatted(i + 1, place), objects);
            }
        });
        return objects;
    }

    private static void add(JsonNode document, String place, List<ObjectNode> objects) {
        String kind = document.path("kind").asText();
        boolean emptyList = kind.equals("List") && !document.has("items");
        if (emptyList || (kind.endsWith("List") && document.path("items").isArray())) {
            for (JsonNode item : document.path("items")) {
                // The API server leaves the type out of the items of a ConfigMapList and its like.
                if (!kind.equals("List") && item instanceof ObjectNode typed && !typed.has("kind")) {
                    typed.put("kind", kind.replaceFirst("List$", ""))
                            .put("apiVersion", document.path("apiVersion").asText());
                }
                add(item, place, objects);
            }
            return;
        }
        if (!(document instanceof ObjectNode object)
                || !API_VERSION.matcher(object.path("apiVersion").asText()).matches()
                || !object.path("kind").isTextual()) {
            throw Problem.invalid(place + " is no Kubernetes object. Give it an apiVersion and a kind.");
        }
        String name = object.at("/metadata/name").asText();
        if (name.isEmpty() || name.matches("\\.\\.?") || name.contains("/")) {
            throw Problem.invalid(place + " has no usable metadata.name. Give it one.");
        }
        JsonNode namespace = object.at("/metadata/namespace");
        if (!namespace.isMissingNode()
                && !(namespace.isTextual() && namespace.asText().matches("[-a-z0-9]*"))) {
            throw Problem.invalid(place + " has a metadata.namespace that no namespace can have. Correct it.");
        }
        // kubectl get adds these fields, and an apply must not carry them.
        object.remove("status");
        object.withObject("/metadata")
                .remove(List.of(
                        "uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink"));
        if (ObjectName.of(object).type().equals(Kind.SECRET) && object.has("stringData")) {
            // The server keeps no record of who set stringData, so an edit of it would go unseen.
            object.remove("stringData")
                    .forEachEntry((key, value) -> object.withObject("/data")
                            .put(
                                    key,
                                    Base64.getEncoder()
                                            .encodeToString(value.asText().getBytes(UTF_8))));
        }
        objects.add(object);
    }
}
