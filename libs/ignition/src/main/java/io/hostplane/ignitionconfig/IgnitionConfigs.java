package io.hostplane.ignitionconfig;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.text.DocumentReader;
import java.util.List;

/** Ignition configs in one normal form: valid by spec 3.3.0, with sorted fields, and with inline content in base64. */
public final class IgnitionConfigs {
    /** Where Ignition writes units. */
    public static final String UNITS = "/etc/systemd/system/";

    /** The number is limited since each document is merged into all before it. */
    private static final int MAX_DOCUMENTS = 100;

    private static final Shape CONFIG = IgnitionSchema.CONFIG.where(StorageRules::unitFiles);

    private IgnitionConfigs() {}

    public static ObjectNode empty() {
        ObjectNode config = JsonNodeFactory.instance.objectNode();
        config.putObject("ignition").put("version", IgnitionSchema.VERSION);
        return config;
    }

    /**
     * Reads a user's Ignition configs and MachineConfigs, in JSON or YAML, and merges them in order. A pool's hash covers the result, so it must stay the same in later releases.
     *
     * @param place names the text in an {@link InvalidIgnitionException}, as in "the entry 'config' of ConfigMap x"
     */
    public static ObjectNode read(String text, String place) {
        List<JsonNode> documents = documents(text, place);
        ConfigPath.top(place)
                .require(documents.size() <= MAX_DOCUMENTS, "is more than " + MAX_DOCUMENTS + " documents. Join some");
        JsonNode merged = empty();
        for (int i = 0; i < documents.size(); i++) {
            JsonNode document = documents.get(i);
            ConfigPath top =
                    ConfigPath.top(documents.size() == 1 ? place : "document %d of %s".formatted(i + 1, place));
            top.require(!document.has("variant"), "is a Butane config. Convert it with butane");
            JsonNode config = document.has("kind") ? MachineConfig.toIgnition(document, top) : normal(document, top);
            KernelArguments.requireMergeable(merged, config, top);
            merged = CONFIG.merge(merged, config);
        }
        return normal(merged, ConfigPath.top("the merged documents of " + place));
    }

    /** Merges by Ignition's rules, and changes neither config. Throws an {@link InvalidIgnitionException} if the two contradict each other. */
    public static ObjectNode merge(JsonNode parent, JsonNode child) {
        ConfigPath place = ConfigPath.top("the Ignition config that spec.config is merged into");
        KernelArguments.requireMergeable(parent, child, place);
        return normal(CONFIG.merge(normal(parent, place), normal(child, place)), place);
    }

    /** Whether Ignition takes the text as a proxy, or as a source on the web. */
    public static boolean isHttpUrl(String text) {
        return ScalarShapes.HTTP.matcher(text).matches();
    }

    static ObjectNode normal(JsonNode config, ConfigPath place) {
        // The version is checked first, since a wrong one explains any unknown fields.
        if (config.has("ignition")) {
            place.field("ignition")
                    .field("version")
                    .require(
                            config.at("/ignition/version").asText().matches("3\\.[0-6]\\.0"),
                            "must be one of 3.0.0 to 3.6.0. Convert a config of version 2 with ign-converter");
        }
        return (ObjectNode) CONFIG.read(config, place);
    }

    private static List<JsonNode> documents(String text, String place) {
        try {
            return DocumentReader.read(text, place);
        } catch (IllegalArgumentException e) {
            throw new InvalidIgnitionException(requireNonNull(e.getMessage()));
        }
    }
}
