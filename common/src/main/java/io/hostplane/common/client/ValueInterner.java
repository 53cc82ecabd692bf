package io.hostplane.common.client;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.std.StringDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.fabric8.kubernetes.api.model.FieldsV1;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collections;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ConcurrentLruCache;

/**
 * Shares one instance among the values that repeat across a fleet, to save memory. Managed fields are half of most
 * objects, and are the same in every cluster. So are most short strings, and the CA bundle of each OpenShift cluster.
 */
final class ValueInterner {
    private static final int RECORDS = 128;
    private static final int LONGEST_RECORD = 12 << 10;
    private static final int STRINGS = 1 << 12;
    private static final int LONGEST_STRING = 80;
    private static final int BUNDLES = 1 << 3;
    private static final int SHORTEST_BUNDLE = 64 << 10;

    private static final ObjectMapper JSON = new ObjectMapper();

    private ValueInterner() {}

    static SimpleModule module() {
        return new SimpleModule("shared-values")
                .addDeserializer(FieldsV1.class, new Records())
                .addDeserializer(String.class, new Strings());
    }

    private static final class Records extends JsonDeserializer<FieldsV1> {
        private final ConcurrentLruCache<String, FieldsV1> recent = new ConcurrentLruCache<>(RECORDS, Records::parse);

        @Override
        public FieldsV1 deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            StringWriter writer = new StringWriter();
            try (JsonGenerator copy = JSON.createGenerator(writer)) {
                copy.copyCurrentStructure(parser);
            }
            String text = writer.toString();
            return text.length() <= LONGEST_RECORD ? recent.get(text) : parse(text);
        }

        private static FieldsV1 parse(String text) {
            try {
                FieldsV1 fields = JSON.readValue(text, FieldsV1.class);
                fields.setAdditionalProperties(Collections.unmodifiableMap(fields.getAdditionalProperties()));
                return fields;
            } catch (JsonProcessingException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static final class Strings extends JsonDeserializer<String> {
        /** The strings are indexed by hash. Threads may overwrite each other's entries, which costs only a copy. */
        private final @Nullable String[] strings = new String[STRINGS];

        private final @Nullable String[] bundles = new String[BUNDLES];

        @Override
        public @Nullable String deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            String text = StringDeserializer.instance.deserialize(parser, context);
            if (text == null || (text.length() > LONGEST_STRING && text.length() < SHORTEST_BUNDLE)) {
                return text;
            }
            @Nullable String[] recent = text.length() <= LONGEST_STRING ? strings : bundles;
            int slot = text.hashCode() & (recent.length - 1);
            String known = recent[slot];
            if (text.equals(known)) {
                return known;
            }
            recent[slot] = text;
            return text;
        }
    }
}
