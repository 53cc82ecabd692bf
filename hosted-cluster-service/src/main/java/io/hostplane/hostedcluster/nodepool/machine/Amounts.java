package io.hostplane.hostedcluster.nodepool.machine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.hostplane.api.v1beta1.NodePoolSpec;
import io.hostplane.api.value.GoDuration;
import io.hostplane.common.status.Problem;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Validates durations and numbers of machines, and spells them for Cluster API. Its CRDs accept any text in these fields, and one
 * invalid value stops its controllers from reading every object of the kind.
 */
public final class Amounts {
    private static final Pattern DURATION = Pattern.compile("0|(\\d{1,5}(\\.\\d{1,9})?(ns|us|ms|s|m|h)){1,4}");

    private static final Pattern SHARE = Pattern.compile("\\d{1,6}%?");

    private Amounts() {}

    /** Throws a {@link Problem} for the first invalid value. */
    public static void check(NodePoolSpec spec) {
        timeouts(spec);
        pace(spec);
        inPlace(spec, 1);
    }

    /** Returns a Machine's timeouts, under their v1beta1 field names. */
    static Map<String, String> timeouts(NodePoolSpec spec) {
        Map<String, String> fields = new TreeMap<>();
        Optional.ofNullable(spec.nodeDrainTimeout())
                .ifPresent(time -> fields.put("nodeDrainTimeout", duration("spec.nodeDrainTimeout", time)));
        Optional.ofNullable(spec.nodeVolumeDetachTimeout())
                .ifPresent(
                        time -> fields.put("nodeVolumeDetachTimeout", duration("spec.nodeVolumeDetachTimeout", time)));
        return fields;
    }

    /** Returns the {@code maxSurge} and {@code maxUnavailable} of a rolling update. */
    static Optional<ObjectNode> pace(NodePoolSpec spec) {
        return Optional.ofNullable(spec.management().replace().rollingUpdate()).map(given -> {
            String field = "spec.management.replace.rollingUpdate";
            JsonNode surge = share(field + ".maxSurge", text(given.maxSurge(), 1));
            JsonNode unavailable = share(field + ".maxUnavailable", text(given.maxUnavailable(), 0));
            if (of(surge, 100) + of(unavailable, 100) == 0) {
                throw Problem.invalid(
                        field + " lets no machine be added and none be taken away. Raise maxSurge or maxUnavailable.");
            }
            return JsonNodeFactory.instance
                    .objectNode()
                    .setAll(Map.of("maxSurge", surge, "maxUnavailable", unavailable));
        });
    }

    /** How many nodes are upgraded in place at once. */
    static int inPlace(NodePoolSpec spec, int replicas) {
        NodePoolSpec.InPlace given = spec.management().inPlace();
        return Math.max(
                1,
                of(
                        share(
                                "spec.management.inPlace.maxUnavailable",
                                text(given == null ? null : given.maxUnavailable(), 1)),
                        replicas));
    }

    private static String text(@Nullable IntOrString given, int otherwise) {
        return String.valueOf(given == null ? otherwise : given.getValue());
    }

    static String duration(String field, String text) {
        String plain = text.replaceAll("\\s", "").toLowerCase(Locale.ROOT);
        if (!DURATION.matcher(plain).matches()) {
            throw Problem.invalid("%s is '%s'. Write a time such as 90s or 1h30m.".formatted(field, text));
        }
        return plain;
    }

    /** Converts a result of {@link #duration}. Fractions are dropped, as in Cluster API's own conversion. */
    static int seconds(String duration) {
        return (int) GoDuration.parse(duration).orElseThrow().toSeconds();
    }

    /** A number, or a percentage as text. */
    static JsonNode share(String field, String text) {
        String plain = text.replaceAll("\\s", "");
        if (!SHARE.matcher(plain).matches()) {
            throw Problem.invalid(
                    "%s is '%s'. Write a number or a percentage, such as 2 or 25%%.".formatted(field, text));
        }
        return plain.endsWith("%") ? TextNode.valueOf(plain) : IntNode.valueOf(Integer.parseInt(plain));
    }

    /** A percentage is rounded down. */
    private static int of(JsonNode share, int total) {
        return share.isInt()
                ? share.asInt()
                : (int) (Long.parseLong(share.asText().replace("%", "")) * total / 100);
    }
}
