package io.hostplane.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.Optional;

/** Labels, annotations and finalizers. */
public final class Metadata {
    public static final String GROUP = "hypershift.openshift.io";

    /** This label names the controller that manages an object. The controller's cache selects objects by it. */
    public static final String CONTROLLER_LABEL = "hostplane.io/controller";

    /** This annotation names an object's owner as {@code namespace/name}. It holds no UID, so that it is still true after a restore. */
    public static final String OWNER = "hostplane.io/owner";

    /** This annotation of a copy in a control plane's namespace names the source. Backups and plans refer to the copy by that name. */
    public static final String COPY_OF = "hostplane.io/copy-of";

    /** Annotation: the hash of what was last applied. */
    public static final String APPLIED_HASH = "hostplane.io/applied-hash";

    /** Annotation: the HostedCluster, as {@code namespace/name}, that an object belongs to. */
    public static final String CLUSTER = GROUP + "/cluster";

    /** Annotation of a HostedControlPlane: its cluster has run, and so has data, even if its namespace is new. */
    public static final String INITIALIZED = "hostplane.io/initialized";

    /** This annotation marks a HostedCluster that has been available, so that metrics and alerts can tell a first start from an outage. */
    public static final String HAS_BEEN_AVAILABLE = GROUP + "/HasBeenAvailable";

    /** Annotation of a HostedCluster: the deletion of the cluster and of its namespaces is refused. */
    public static final String PROTECT = "hostplane.io/protect";

    /** Annotation of a service's Lease: the URL of the leader's actuator, on the leader's own loopback address. */
    public static final String ACTUATOR = "hostplane.io/actuator";

    /** Annotation of a service's Lease: the leader's pod, or empty if the leader does not run in a pod. */
    public static final String POD = "hostplane.io/pod";

    /** Annotation: the manifest that kubectl apply was last given. */
    public static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

    /** Label: the component that a control-plane pod belongs to. */
    public static final String COMPONENT_LABEL = GROUP + "/control-plane-component";

    /** Label of every control-plane namespace. */
    public static final String CONTROL_PLANE_LABEL = GROUP + "/hosted-control-plane";

    /** Annotation of a Namespace, set by its owner: the HostedCluster, as {@code namespace/name}, that may use it. */
    public static final String HAND_OVER_TO = "hostplane.io/hand-over-to";

    /** Annotation of a control plane's namespace that its owner has handed over: the labels that it had, as {@code key=value,...}. */
    public static final String REPLACED_LABELS = "hostplane.io/replaced-labels";

    public static final String CLUSTER_FINALIZER = GROUP + "/finalizer";
    public static final String OIDC_FINALIZER = "hypershift.io/aws-oidc-discovery";
    public static final String CONTROL_PLANE_FINALIZER = "hostplane.io/control-plane";

    private Metadata() {}

    public static Optional<String> annotation(HasMetadata object, String name) {
        return Optional.ofNullable(object.getMetadata().getAnnotations()).map(annotations -> annotations.get(name));
    }

    public static Optional<String> label(HasMetadata object, String name) {
        return Optional.ofNullable(object.getMetadata().getLabels()).map(labels -> labels.get(name));
    }

    /** Any value but "false" protects, so that a misspelt one loses nothing. */
    public static boolean isProtected(HasMetadata cluster) {
        return annotation(cluster, PROTECT).filter(Metadata::protects).isPresent();
    }

    /** Whether this value of {@link #PROTECT} or {@link Operation#KEEP_ETCD_DATA} switches the protection on. */
    public static boolean protects(String value) {
        return !value.strip().equalsIgnoreCase("false");
    }

    /** Whether a Namespace's owner lets this cluster, given as {@code namespace/name}, use it. */
    public static boolean isOfferedTo(Namespace namespace, String cluster) {
        return annotation(namespace, HAND_OVER_TO).map(String::strip).equals(Optional.of(cluster));
    }

    /**
     * Whether the control plane's namespace existed before the cluster, and was handed over to it. The owner's annotation shows that before
     * the cluster has claimed the namespace, and {@link #REPLACED_LABELS} shows it after the owner's annotation is removed.
     */
    public static boolean isHandedOver(Namespace namespace, String cluster) {
        return isOfferedTo(namespace, cluster)
                || annotation(namespace, REPLACED_LABELS).isPresent();
    }

    /** Reads a switch that only "true" turns on. */
    public static boolean isTrue(HasMetadata object, String annotation) {
        return isTrue(annotation(object, annotation));
    }

    public static boolean isTrue(Optional<String> value) {
        return value.map(String::strip).filter("true"::equalsIgnoreCase).isPresent();
    }

    /** Reads a switch that is on by default. */
    static boolean isOn(String annotation, Optional<String> given) {
        String value = given.orElse("true");
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new IllegalArgumentException(
                    "The annotation %s is '%s'. Make it \"true\" or \"false\".".formatted(annotation, value));
        }
        return Boolean.parseBoolean(value);
    }

    /** {@code namespace/name}, or the name alone for an object outside namespaces. */
    public static String key(HasMetadata object) {
        ObjectMeta metadata = object.getMetadata();
        return metadata.getNamespace() == null
                ? metadata.getName()
                : metadata.getNamespace() + "/" + metadata.getName();
    }

    /** The key of an object that is held as JSON. */
    public static String keyOfJson(JsonNode object) {
        String namespace = object.at("/metadata/namespace").asText("");
        String name = object.at("/metadata/name").asText("");
        return namespace.isEmpty() ? name : namespace + "/" + name;
    }

    /** The object as messages name it: {@code Secret clusters/pull-secret}. */
    public static String describe(HasMetadata object) {
        return object.getKind() + " " + key(object);
    }
}
