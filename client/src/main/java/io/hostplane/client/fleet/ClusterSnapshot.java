package io.hostplane.client.fleet;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.Shards;
import io.hostplane.api.contract.Names;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The objects from which an explanation is derived.
 *
 * @param namespace the control plane namespace; it and its objects are absent unless it belongs to this cluster
 * @param pullSecretIsMissing is looked up only if the cluster reports a missing Secret
 * @param home the services' namespace
 * @param leases each service's Lease in the cluster's shard, without those that could not be read
 * @param unread what the reader was not allowed to read
 */
public record ClusterSnapshot(
        Unstructured cluster,
        List<Unstructured> pools,
        Unstructured namespace,
        Unstructured controlPlane,
        List<Unstructured> pods,
        boolean pullSecretIsMissing,
        String home,
        Map<String, Unstructured> leases,
        List<String> unread,
        Instant now) {
    public static final String CLUSTERS = "hosted-cluster-service";
    public static final String CONTROL_PLANES = "control-plane-service";
    public static final String GUESTS = "guest-config-service";
    public static final String IGNITION = "ignition-service";
    public static final List<String> SERVICES = List.of(CLUSTERS, CONTROL_PLANES, GUESTS, IGNITION);

    /** Each service's controllers that act on a HostedCluster or a HostedControlPlane. */
    private static final Map<String, List<String>> CONTROLLERS = Map.of(
            CLUSTERS, List.of(Shards.CLUSTER_CONTROLLER),
            CONTROL_PLANES, List.of(Shards.CONTROL_PLANE_CONTROLLER),
            GUESTS, List.of(Shards.GUEST_CONTROLLER),
            IGNITION, List.of(Shards.IGNITION_ENDPOINT_CONTROLLER, Shards.IGNITION_SERVER_CONTROLLER));

    /** The reader's clock may be ahead by this much. */
    private static final Duration SKEW = Duration.ofSeconds(5);

    /** Reads the objects, and leaves out those that the reader may not see. */
    public static ClusterSnapshot gather(ApiReader api, Unstructured cluster, String home, Instant now) {
        Set<String> unread = new LinkedHashSet<>();
        Unstructured namespace = namespaceOf(api, cluster, unread);
        Unstructured controlPlane = controlPlaneIn(api, namespace, cluster, unread);
        Map<String, Unstructured> leases = new HashMap<>();
        SERVICES.forEach(service -> ifAllowed(
                        "the services' Leases", unread, () -> api.lease(home, instance(service, cluster, controlPlane)))
                .ifPresent(lease -> leases.put(service, lease)));
        return new ClusterSnapshot(
                cluster,
                ifAllowed("NodePools", unread, () -> api.poolsOf(cluster)).orElse(List.of()),
                namespace,
                controlPlane,
                ifAllowed(
                                "the control plane's pods",
                                unread,
                                () -> namespace.exists()
                                        ? api.all(ApiReader.CORE, namespace.name(), "pods")
                                        : List.<Unstructured>of())
                        .orElse(List.of()),
                ifAllowed("the pull Secret", unread, () -> lacksPullSecret(api, cluster))
                        .orElse(false),
                home,
                leases,
                List.copyOf(unread),
                now);
    }

    /** Returns each service's {@link #instance}, without reading the rest of the snapshot. */
    public static UnaryOperator<String> instances(ApiReader api, Unstructured cluster) {
        Set<String> unread = new LinkedHashSet<>();
        Unstructured controlPlane = controlPlaneIn(api, namespaceOf(api, cluster, unread), cluster, unread);
        return service -> instance(service, cluster, controlPlane);
    }

    /** Returns the service's name, combined with the name of the shard that manages this cluster. */
    public String instance(String service) {
        return instance(service, cluster, controlPlane);
    }

    private static String instance(String service, Unstructured cluster, Unstructured controlPlane) {
        Unstructured resource = service.equals(CLUSTERS) ? cluster : controlPlane;
        return Shards.instance(
                service,
                requireNonNull(CONTROLLERS.get(service)).stream()
                        .map(resource::shard)
                        .filter(shard -> !shard.equals(Shards.DEFAULT))
                        .findFirst()
                        .orElse(Shards.DEFAULT));
    }

    public static boolean isHeld(Unstructured lease, Instant now) {
        String renewed = lease.text("/spec/renewTime");
        return !lease.text("/spec/holderIdentity").isEmpty()
                && !renewed.isEmpty()
                && Instant.parse(renewed)
                        .plusSeconds(
                                lease.json().at("/spec/leaseDurationSeconds").asLong())
                        .plus(SKEW)
                        .isAfter(now);
    }

    private static boolean lacksPullSecret(ApiReader api, Unstructured cluster) {
        String name = cluster.text("/spec/pullSecret/name");
        return cluster.conditions().stream().anyMatch(state -> state.reason().equals(Reasons.SECRET_NOT_FOUND))
                && Names.isName(name)
                && !api.one(ApiReader.CORE, cluster.namespace(), "secrets", name)
                        .exists();
    }

    private static Unstructured namespaceOf(ApiReader api, Unstructured cluster, Set<String> unread) {
        String name = Names.controlPlaneNamespace(cluster.namespace(), cluster.name());
        return ifAllowed("the control plane's namespace", unread, () -> api.one(ApiReader.CORE, "", "namespaces", name))
                .filter(found -> found.annotation(Metadata.OWNER).equals(Optional.of(cluster.key())))
                .orElse(Unstructured.NOTHING);
    }

    private static Unstructured controlPlaneIn(
            ApiReader api, Unstructured namespace, Unstructured cluster, Set<String> unread) {
        if (!namespace.exists()) {
            return Unstructured.NOTHING;
        }
        return ifAllowed(
                        "the HostedControlPlane",
                        unread,
                        () -> api.one(ApiReader.HYPERSHIFT, namespace.name(), "hostedcontrolplanes", cluster.name()))
                .orElse(Unstructured.NOTHING);
    }

    private static <T> Optional<T> ifAllowed(String what, Set<String> unread, Supplier<T> read) {
        try {
            return Optional.of(read.get());
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_FORBIDDEN) {
                throw e;
            }
            unread.add(what);
            return Optional.empty();
        }
    }
}
