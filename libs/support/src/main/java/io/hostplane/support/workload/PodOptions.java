package io.hostplane.support.workload;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Quantity;
import io.hostplane.api.Metadata;
import io.hostplane.common.status.Problem;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the annotations of a HostedCluster, or of its HostedControlPlane, say about the pods beside the control plane.
 *
 * @param stopped the Deployments to scale to zero
 * @param requests by {@code <deployment>.<container>}
 */
public record PodOptions(
        String priorityClass,
        Set<String> stopped,
        Map<String, Map<String, Quantity>> requests,
        Optional<String> restartDate) {
    private static final String REQUESTS = "resource-request-override." + Metadata.GROUP + "/";
    private static final String PRIORITY = "control-plane-priority-class";
    public static final String SECURITY_LEVEL = "pod-security-admission-label-override";
    public static final Set<String> SECURITY_LEVELS = Set.of("privileged", "baseline", "restricted");
    private static final Pattern REQUEST =
            Pattern.compile("\\s*([\\w./-]+)=(\\d+(?:\\.\\d+)?(?:[KMGTPE]i|[mkMGTPE])?)\\s*");

    /** Throws a {@link Problem} for an annotation that is wrong. */
    public static PodOptions of(HasMetadata cluster) {
        String priorityClass = value(cluster, PRIORITY).orElse("hypershift-control-plane");
        if (priorityClass.startsWith("system-")) {
            throw wrong(
                    Metadata.GROUP + "/" + PRIORITY,
                    priorityClass,
                    "a PriorityClass whose name does not start with system-");
        }
        Optional<String> level = value(cluster, SECURITY_LEVEL);
        if (level.isPresent() && !SECURITY_LEVELS.contains(level.get())) {
            throw wrong(Metadata.GROUP + "/" + SECURITY_LEVEL, level.get(), "privileged, baseline or restricted");
        }
        Map<String, Map<String, Quantity>> requests = new TreeMap<>();
        requireNonNullElse(cluster.getMetadata().getAnnotations(), Map.<String, String>of())
                .forEach((name, value) -> {
                    if (name.startsWith(REQUESTS)) {
                        requests.put(name.substring(REQUESTS.length()), quantities(name, value));
                    }
                });
        Set<String> stopped = value(cluster, "debug-deployments").stream()
                .flatMap(names -> Stream.of(names.split(",")))
                .map(String::strip)
                .collect(Collectors.toSet());
        return new PodOptions(priorityClass, stopped, requests, value(cluster, "restart-date"));
    }

    private static Optional<String> value(HasMetadata cluster, String name) {
        return Metadata.annotation(cluster, Metadata.GROUP + "/" + name).filter(value -> !value.isBlank());
    }

    private static Map<String, Quantity> quantities(String annotation, String value) {
        Map<String, Quantity> quantities = new TreeMap<>();
        for (String request : value.split(",", -1)) {
            Matcher parts = REQUEST.matcher(request);
            if (!parts.matches()) {
                throw wrong(annotation, value, "a list such as memory=200Mi,cpu=50m");
            }
            quantities.put(parts.group(1), new Quantity(parts.group(2)));
        }
        return quantities;
    }

    private static Problem wrong(String annotation, String value, String expected) {
        return Problem.invalid("The annotation %s is \"%s\". Set it to %s.".formatted(annotation, value, expected));
    }
}
