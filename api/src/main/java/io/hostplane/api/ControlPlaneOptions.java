package io.hostplane.api;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a HostedCluster's annotations ask of its control plane. They are mirrored to the HostedControlPlane.
 *
 * @param annotations only those that are options
 */
public record ControlPlaneOptions(Map<String, String> annotations) {
    public static final String KONNECTIVITY = "hostplane.io/konnectivity";
    public static final String COMPONENTS = "hostplane.io/components";
    public static final String KONNECTIVITY_IMAGE = Metadata.GROUP + "/konnectivity-server-image";
    public static final String RESTART_DATE = Metadata.GROUP + "/restart-date";

    /** Followed by {@code <workload>.<container>}. */
    public static final String REQUEST_OVERRIDE = "resource-request-override." + Metadata.GROUP + "/";

    /** The amounts of a resource that options may give. */
    public static final String QUANTITY = "\\d{1,15}(\\.\\d{1,9})?(m|k|[MGT]|[KMGT]i)?";

    private static final Set<String> NAMES = Stream.concat(
                    Stream.of(KONNECTIVITY, COMPONENTS, KONNECTIVITY_IMAGE, RESTART_DATE),
                    Stream.of(Priority.values()).map(Priority::annotation))
            .collect(toSet());

    /** How much a component matters when nodes are short of room. */
    public enum Priority {
        CONTROL_PLANE("control-plane"),
        API_CRITICAL("api-critical"),
        ETCD("etcd");

        private final String word;

        Priority(String word) {
            this.word = word;
        }

        String annotation() {
            return Metadata.GROUP + "/" + word + "-priority-class";
        }
    }

    public static ControlPlaneOptions of(HasMetadata resource) {
        Map<String, String> annotations =
                new TreeMap<>(requireNonNullElse(resource.getMetadata().getAnnotations(), Map.of()));
        annotations.keySet().removeIf(name -> !NAMES.contains(name) && !name.startsWith(REQUEST_OVERRIDE));
        return new ControlPlaneOptions(Collections.unmodifiableMap(annotations));
    }

    /** Whether the API server reaches workers through a tunnel. Throws {@link IllegalArgumentException} if unclear. */
    public boolean konnectivity() {
        return Metadata.isOn(KONNECTIVITY, value(KONNECTIVITY));
    }

    /** The ConfigMap that adds arguments, files and resources to the components. */
    public Optional<String> components() {
        return value(COMPONENTS);
    }

    public Optional<String> konnectivityImage() {
        return value(KONNECTIVITY_IMAGE);
    }

    /** Any text. Each new one restarts every component. */
    public Optional<String> restartDate() {
        return value(RESTART_DATE);
    }

    /** Throws {@link IllegalArgumentException} for Kubernetes' own classes, which could displace the management cluster's pods. */
    public String priorityClass(Priority priority) {
        String name = value(priority.annotation()).orElse("hypershift-" + priority.word);
        if (name.startsWith("system-")) {
            throw new IllegalArgumentException(
                    "The annotation %s names %s, which is for the management cluster's own pods. Choose another class."
                            .formatted(priority.annotation(), name));
        }
        return name;
    }

    /** Reads {@code memory=3Gi,cpu=500m}, and throws {@link IllegalArgumentException} for anything else. */
    public Map<String, Quantity> requests(String workload, String container) {
        String name = REQUEST_OVERRIDE + workload + "." + container;
        Map<String, Quantity> requests = new TreeMap<>();
        for (String pair : value(name).map(text -> text.split(",", -1)).orElse(new String[0])) {
            String[] parts = pair.strip().split("\\s*=\\s*", -1);
            if (parts.length != 2 || !parts[1].matches(QUANTITY)) {
                throw new IllegalArgumentException(
                        "The annotation %s holds '%s'. Write it like memory=3Gi,cpu=500m.".formatted(name, pair));
            }
            requests.put(parts[0].toLowerCase(Locale.ROOT), new Quantity(parts[1]));
        }
        return requests;
    }

    private Optional<String> value(String name) {
        return Optional.ofNullable(annotations.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }
}
