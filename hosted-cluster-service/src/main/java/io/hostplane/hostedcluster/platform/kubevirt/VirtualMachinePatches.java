package io.hostplane.hostedcluster.platform.kubevirt;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.zjsonpatch.JsonPatch;
import io.hostplane.api.Metadata;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The JSON patches by which a cluster, and then a pool, change what no field offers. */
public final class VirtualMachinePatches {
    private static final String ANNOTATION = Metadata.GROUP + "/kubevirt-vm-jsonpatch";
    private static final int MAX_CHARACTERS = 256 << 10;
    private static final int MAX_STEPS = 200;
    private static final int MAX_PATH_LENGTH = 1000;

    private static final Map<String, String> OPERANDS = Map.of(
            "add", "value", "replace", "value", "test", "value", "copy", "from", "move", "from", "remove", "path");

    private VirtualMachinePatches() {}

    /** Throws a {@link Problem} if a cluster's or a pool's annotation could apply to no machine. */
    public static void requireWellFormed(HasMetadata source) {
        Metadata.annotation(source, ANNOTATION).ifPresent(patch -> {
            String place = "the annotation " + ANNOTATION;
            for (JsonNode step : steps(patch, place)) {
                String operand = OPERANDS.get(step.path("op").asText());
                if (operand == null || !step.has(operand) || !step.path("path").isTextual()) {
                    throw refusal(
                            "Give each operation in %s an op, a path, and the value or the from that its op takes."
                                    .formatted(place));
                }
            }
        });
    }

    public static JsonNode apply(JsonNode template, PoolInput input) {
        JsonNode patched = template;
        for (HasMetadata source : List.<HasMetadata>of(input.cluster(), input.pool())) {
            String patch = Metadata.annotation(source, ANNOTATION).orElse(null);
            if (patch == null) {
                continue;
            }
            // A Kubernetes pool's provider serves every namespace, so a patch could mount another cluster's Secrets.
            if (input.release().isEmpty()) {
                throw refusal("The annotation %s of %s is for OpenShift clusters alone. Remove it."
                        .formatted(ANNOTATION, Metadata.describe(source)));
            }
            patched = apply(patched, patch, "the annotation %s of %s".formatted(ANNOTATION, Metadata.describe(source)));
        }
        return patched;
    }

    private static JsonNode steps(String patch, String place) {
        JsonNode steps = parse(patch);
        if (!steps.isArray() || steps.size() > MAX_STEPS) {
            throw refusal("Make %s a JSON patch: a list of at most %d operations.".formatted(place, MAX_STEPS));
        }
        // makeParents recurses for each segment of a path, so the length is limited.
        if (steps.valueStream()
                .flatMap(step -> Stream.of(step.path("path"), step.path("from")))
                .anyMatch(path -> path.asText().length() > MAX_PATH_LENGTH)) {
            throw refusal("Give no path in %s more than %d characters.".formatted(place, MAX_PATH_LENGTH));
        }
        return steps;
    }

    private static JsonNode apply(JsonNode template, String patch, String place) {
        JsonNode steps = steps(patch, place);
        JsonNode patched = template.deepCopy();
        for (int index = 0; index < steps.size(); index++) {
            JsonNode step = steps.get(index);
            int characters;
            try {
                if (step.path("op").asText().equals("add")) {
                    makeParents(patched, JsonPointer.compile(step.path("path").asText()));
                }
                patched = JsonPatch.apply(JsonNodeFactory.instance.arrayNode().add(step), patched);
                // Printing throws if the tree has grown too deep.
                characters = patched.toString().length();
            } catch (RuntimeException e) {
                throw refusal(
                        "Operation %d in %s does not apply to the virtual machine. Correct its op, path and value."
                                .formatted(index + 1, place));
            }
            // Each copy can double the size.
            if (characters > MAX_CHARACTERS) {
                throw refusal("The virtual machine has over %d characters after %s. Add less."
                        .formatted(MAX_CHARACTERS, place));
            }
        }
        return patched;
    }

    /** HyperShift lets an addition make the maps and lists that lead to it. */
    private static void makeParents(JsonNode parent, JsonPointer path) {
        JsonPointer rest = path.tail();
        if (rest == null || rest.matches()) {
            return;
        }
        if (parent instanceof ObjectNode object && !object.has(path.getMatchingProperty())) {
            boolean list = rest.mayMatchElement() || rest.getMatchingProperty().equals("-");
            object.set(path.getMatchingProperty(), list ? object.arrayNode() : object.objectNode());
        }
        makeParents(
                parent.isArray() ? parent.path(path.getMatchingIndex()) : parent.path(path.getMatchingProperty()),
                rest);
    }

    private static JsonNode parse(String patch) {
        try {
            return new ObjectMapper().readTree(patch);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }

    private static Problem refusal(String message) {
        return new Problem("InvalidKubevirtMachineTemplate", message);
    }
}
