package io.hostplane.support.registry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hostplane.text.BoundedTrees;
import java.io.IOException;
import java.util.function.Function;

/** Parses what a registry sent. */
final class RegistryJson {
    static final ObjectMapper JSON = BoundedTrees.json().build();
    static final ObjectMapper YAML = BoundedTrees.yaml().build();

    private RegistryJson() {}

    /** Documents are parsed one at a time and the tree is not kept, since it can take many times the memory of its text. */
    static synchronized <T> T read(ObjectMapper format, byte[] content, String what, Function<JsonNode, T> extract) {
        JsonNode document;
        try {
            document = format.readTree(content);
        } catch (IOException e) {
            throw malformed(what);
        }
        if (!document.isObject()) {
            throw malformed(what);
        }
        return extract.apply(document);
    }

    static LookupFailure malformed(String what) {
        return LookupFailure.unusable(what + " is malformed. Check that the name is the right image's.");
    }
}
