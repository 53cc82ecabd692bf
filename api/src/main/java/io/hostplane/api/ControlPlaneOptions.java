package io.hostplane.api;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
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

    public static final String SIZE = "hostplane.io/size";
    public static final String SHARED_INGRESS = "hostplane.io/shared-ingress";
    public static final String LOAD_BALANCER_CLASS = "hostplane.io/load-balancer-class";
    public static final String LOAD_BALANCER_PORT = "hostplane.io/load-balancer-port";
    public static final String KONNECTIVITY_LOAD_BALANCER_PORT = "hostplane.io/konnectivity-load-balancer-port";
    public static final String MEMORY_LIMIT = Metadata.GROUP + "/kube-apiserver-gomemlimit";
    public static final String MAX_REQUESTS = Metadata.GROUP + "/kube-apiserver-max-requests-inflight";
    public static final String MAX_MUTATING_REQUESTS =
            Metadata.GROUP + "/kube-apiserver-max-mutating-requests-inflight";

    /** This prefix of an annotation is followed by {@code <workload>.<container>}. */
    public static final String REQUEST_OVERRIDE = "resource-request-override." + Metadata.GROUP + "/";

    /** The amounts of a resource that options may give. */
    public static final String QUANTITY = "\\d{1,15}(\\.\\d{1,9})?(m|k|[MGT]|[KMGT]i)?";

    private static final int LAST_PORT = 65_535;

    static final Set<String> NAMES = Stream.concat(
                    Stream.of(
                            KONNECTIVITY,
                            COMPONENTS,
                            KONNECTIVITY_IMAGE,
                            RESTART_DATE,
                            SHARED_INGRESS,
                            LOAD_BALANCER_CLASS,
                            LOAD_BALANCER_PORT,
                            KONNECTIVITY_LOAD_BALANCER_PORT,
                            SIZE,
                            MEMORY_LIMIT,
                            MAX_REQUESTS,
                            MAX_MUTATING_REQUESTS,
                            RequestServing.TOPOLOGY,
                            RequestServing.SCHEDULED,
                            RequestServing.NODE_SELECTOR),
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

        public String annotation() {
            return Metadata.GROUP + "/" + word + "-priority-class";
        }
    }

    public static ControlPlaneOptions of(HasMetadata resource) {
        Map<String, String> annotations =
                new TreeMap<>(requireNonNullElse(resource.getMetadata().getAnnotations(), Map.of()));
        annotations.keySet().removeIf(name -> !NAMES.contains(name) && !name.startsWith(REQUEST_OVERRIDE));
        return new ControlPlaneOptions(Collections.unmodifiableMap(annotations));
    }

    /** Whether the API server reaches workers through a tunnel. Throws {@link IllegalArgumentException} for a value other than true or false. */
    public boolean konnectivity() {
        return Metadata.isOn(KONNECTIVITY, value(KONNECTIVITY));
    }

    /** Whether the shared router serves the cluster's Routes. Throws {@link IllegalArgumentException} for a value other than true or false. */
    public boolean sharedIngress() {
        return value(SHARED_INGRESS).isPresent() && Metadata.isOn(SHARED_INGRESS, value(SHARED_INGRESS));
    }

    /** For the cluster's LoadBalancer Services. Throws {@link IllegalArgumentException} for one that Kubernetes refuses. */
    public Optional<String> loadBalancerClass() {
        return matching(
                LOAD_BALANCER_CLASS,
                "([a-z0-9][-.a-z0-9]{0,252}/)?\\p{Alnum}([-.\\w]{0,61}\\p{Alnum})?",
                "service.k8s.aws/nlb");
    }

    /** For {@link #LOAD_BALANCER_PORT} and {@link #KONNECTIVITY_LOAD_BALANCER_PORT}. Throws {@link IllegalArgumentException} for no port. */
    public Optional<Integer> port(String annotation) {
        Optional<Integer> port = matching(annotation, "[1-9]\\d{0,4}", "7443").map(Integer::valueOf);
        if (port.orElse(0) > LAST_PORT) {
            throw new IllegalArgumentException(
                    "The annotation %s holds a port above %d. Write it like 7443.".formatted(annotation, LAST_PORT));
        }
        return port;
    }

    /** Whether the programs are to spend CPU on keeping less memory. Throws {@link IllegalArgumentException} for an unknown size. */
    public boolean isSmall() {
        return matching(SIZE, "(?i)small|standard", "small or standard")
                .filter("small"::equalsIgnoreCase)
                .isPresent();
    }

    /** The API server's GOMEMLIMIT. Throws {@link IllegalArgumentException} for one that Go refuses. */
    public Optional<String> memoryLimit() {
        return matching(MEMORY_LIMIT, "\\d{1,12}(B|[KM]iB)?|\\d{1,6}[GT]iB|off", "4GiB");
    }

    /** For {@link #MAX_REQUESTS} and {@link #MAX_MUTATING_REQUESTS}. Throws {@link IllegalArgumentException} for no number. */
    public Optional<String> requestLimit(String annotation) {
        return matching(annotation, "0|[1-9]\\d{0,8}", "400");
    }

    /** Whether the API server has request-serving nodes to run on. */
    public boolean hasDedicatedNodes() {
        return value(RequestServing.TOPOLOGY)
                        .filter(RequestServing.DEDICATED::equalsIgnoreCase)
                        .isPresent()
                && Metadata.isTrue(value(RequestServing.SCHEDULED));
    }

    /** Returns the additional labels that select the dedicated nodes. Throws {@link IllegalArgumentException} for anything but pairs. */
    public Map<String, String> dedicatedNodeLabels() {
        return matching(
                        RequestServing.NODE_SELECTOR,
                        "[\\w./-]+=[\\w.-]+(\\s*,\\s*[\\w./-]+=[\\w.-]+){0,20}",
                        "label=value,other=value")
                .stream()
                .flatMap(text -> Stream.of(text.split("\\s*,\\s*", -1)))
                .map(pair -> pair.split("=", 2))
                .collect(toMap(pair -> pair[0], pair -> pair[1], (first, last) -> last, TreeMap::new));
    }

    /** The ConfigMap that adds arguments, files and resources to the components. */
    public Optional<String> components() {
        return value(COMPONENTS);
    }

    public Optional<String> konnectivityImage() {
        return value(KONNECTIVITY_IMAGE);
    }

    /** The value is any text, and each new value restarts every component. */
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

    private Optional<String> matching(String name, String syntax, String example) {
        value(name).filter(text -> !text.matches(syntax)).ifPresent(text -> {
            throw new IllegalArgumentException(
                    "The annotation %s holds '%s'. Write it like %s.".formatted(name, text, example));
        });
        return value(name);
    }

    private Optional<String> value(String name) {
        return Optional.ofNullable(annotations.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }
}
