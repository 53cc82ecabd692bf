package io.hostplane.common.client;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.CustomResource;
import io.hostplane.api.Metadata;
import io.hostplane.common.status.Problem;
import java.io.IOException;
import java.util.List;

/**
 * Keeps one custom resource that does not fit the model, as under a newer CRD, from stopping the watch of all. An
 * unreadable status is dropped. An unreadable spec is dropped too, and {@link #requireReadable} then says why.
 */
public final class UnreadableResources {
    /** This annotation is set in memory only. */
    private static final String REASON = "hostplane.io/unreadable";

    private UnreadableResources() {}

    /** Throws a {@link Problem} unless the resource has a spec. */
    public static void requireReadable(CustomResource<?, ?> resource) {
        if (resource.getSpec() == null) {
            String reason = Metadata.annotation(resource, REASON).orElse("spec is missing. Add it.");
            throw Problem.invalid(Metadata.describe(resource) + ": " + reason);
        }
    }

    static SimpleModule module() {
        return new SimpleModule().setDeserializerModifier(new BeanDeserializerModifier() {
            @Override
            public JsonDeserializer<?> modifyDeserializer(
                    DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> deserializer) {
                return CustomResource.class.isAssignableFrom(bean.getBeanClass())
                        ? new Tolerant(deserializer)
                        : deserializer;
            }
        });
    }

    private static final class Tolerant extends DelegatingDeserializer {
        Tolerant(JsonDeserializer<?> strict) {
            super(strict);
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> strict) {
            return new Tolerant(strict);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            ObjectNode json = (ObjectNode) context.readTree(parser);
            while (true) {
                try (JsonParser tree = json.traverse(parser.getCodec())) {
                    tree.nextToken();
                    return super.deserialize(tree, context);
                } catch (JsonMappingException e) {
                    String part =
                            e.getPath().isEmpty() ? "" : e.getPath().get(0).getFieldName();
                    if (!List.of("spec", "status").contains(part) || json.remove(part) == null) {
                        throw e;
                    }
                    if (part.equals("spec")) {
                        json.withObject("/metadata/annotations")
                                .put(
                                        REASON,
                                        path(e)
                                                + " has a value that this release of Hostplane cannot read. Correct it, or upgrade Hostplane.");
                    }
                }
            }
        }

        private static String path(JsonMappingException e) {
            return e.getPath().stream()
                    .map(step -> step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                    .collect(joining())
                    .substring(1);
        }
    }
}
