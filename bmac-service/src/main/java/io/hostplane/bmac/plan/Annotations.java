package io.hostplane.bmac.plan;

import io.hostplane.api.Metadata;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.common.status.Problem;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads what users write on a host. */
record Annotations(BareMetalHost host) {
    private static final int MAX_QUOTED = 80;

    /** The annotation's value, without a byte order mark or surrounding white space. */
    Optional<String> get(String name) {
        return host.annotation(name).map(Annotations::plain);
    }

    /** Whether the annotation is present with any value but "false". */
    boolean isOn(String name) {
        return get(name).filter(value -> !value.equalsIgnoreCase("false")).isPresent();
    }

    /** The annotations with this prefix, keyed by the rest of their names. */
    Map<String, String> startingWith(String prefix) {
        Map<String, String> found = new TreeMap<>();
        host.getMetadata().getAnnotations().forEach((name, value) -> {
            if (name.startsWith(prefix)) {
                found.put(name.substring(prefix.length()), plain(value));
            }
        });
        return found;
    }

    Problem invalid(String name, String complaint) {
        return new Problem(
                "InvalidAnnotation", "The annotation %s of %s %s".formatted(name, Metadata.describe(host), complaint));
    }

    /** The message quotes the value, so do not use this for an annotation that may hold a secret. */
    Problem mustBe(String name, String wanted) {
        String value = get(name).orElse("");
        return invalid(
                name,
                "is '%s'. Make it %s."
                        .formatted(
                                value.length() > MAX_QUOTED ? value.substring(0, MAX_QUOTED) + "..." : value, wanted));
    }

    private static String plain(String value) {
        return (value.startsWith("\uFEFF") ? value.substring(1) : value).strip();
    }
}
