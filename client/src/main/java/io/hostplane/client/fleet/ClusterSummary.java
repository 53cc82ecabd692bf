package io.hostplane.client.fleet;

import static java.util.stream.Collectors.groupingBy;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.Endpoint;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * The summary of one cluster, as one row of a table. Unknown values are empty.
 *
 * @param nodes how many of its pools' nodes are ready
 * @param wantedNodes how many its pools ask for
 */
public record ClusterSummary(
        String namespace,
        String name,
        ClusterPhase phase,
        String version,
        String endpoint,
        int nodes,
        int wantedNodes,
        String certificatesExpire,
        String problem) {

    /** Returns the summaries, sorted by namespace and name. */
    public static List<ClusterSummary> ofAll(Collection<Unstructured> clusters, Collection<Unstructured> pools) {
        Map<String, List<Unstructured>> poolsByCluster = pools.stream()
                .sorted(Comparator.comparing(Unstructured::name))
                .collect(groupingBy(Unstructured::clusterOfPool));
        return clusters.stream()
                .map(cluster -> of(cluster, poolsByCluster.getOrDefault(cluster.key(), List.of())))
                .sorted(Comparator.comparing(ClusterSummary::key))
                .toList();
    }

    public String key() {
        return namespace + "/" + name;
    }

    private static ClusterSummary of(Unstructured cluster, List<Unstructured> pools) {
        String host = cluster.text("/status/controlPlaneEndpoint/host");
        return new ClusterSummary(
                cluster.namespace(),
                cluster.name(),
                ClusterPhase.of(cluster),
                cluster.completedVersion().orElse(cluster.text("/status/version/desired/version")),
                host.isEmpty()
                        ? ""
                        : new Endpoint(
                                        host,
                                        cluster.json()
                                                .at("/status/controlPlaneEndpoint/port")
                                                .asInt())
                                .url(),
                pools.stream().mapToInt(ClusterSummary::ready).sum(),
                pools.stream()
                        .mapToInt(pool -> pool.json()
                                .at("/spec/replicas")
                                .asInt(Math.max(
                                        ready(pool),
                                        pool.json().at("/spec/autoScaling/min").asInt())))
                        .sum(),
                StatusAnnotations.time(cluster.annotation(StatusAnnotations.CERTIFICATES_EXPIRE))
                        .map(Instant::toString)
                        .orElse(""),
                (cluster.isDeleted()
                                ? cluster.when(ConditionTypes.DESTROYED, false)
                                : FailingConditions.ofCluster(cluster))
                        .map(Unstructured.State::message)
                        .or(() -> pools.stream()
                                .filter(unused -> !cluster.isHibernated())
                                .flatMap(pool -> FailingConditions.ofPool(pool).stream()
                                        .map(fault -> "NodePool " + pool.name() + ": " + fault.message()))
                                .findFirst())
                        .orElse(""));
    }

    private static int ready(Unstructured pool) {
        return pool.json().at("/status/replicas").asInt();
    }
}
