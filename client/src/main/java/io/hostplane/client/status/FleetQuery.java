package io.hostplane.client.status;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.client.ClientException;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.ClusterSummary;
import io.hostplane.client.fleet.Unstructured;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** Selects the clusters of one namespace or of all, and optionally only those of one name. */
public record FleetQuery(Optional<Management.Name> name, boolean allNamespaces) {
    /** Lists are served from the API server's cache. A list that must ask an older etcd takes four times as long. */
    private static final String FROM_CACHE = "?resourceVersion=0";

    /** Returns the namespace to search, which is empty for all namespaces. */
    public String namespace(Management management) {
        return allNamespaces ? "" : name.map(Management.Name::namespace).orElse(management.namespace());
    }

    public List<ClusterSummary> list(Management management) {
        String namespace = namespace(management);
        CompletableFuture<List<Unstructured>> pools =
                CompletableFuture.supplyAsync(() -> pools(management, namespace), task -> new Thread(task).start());
        List<Unstructured> clusters = name.isPresent() && !allNamespaces
                ? List.of(management.cluster(name.get()))
                : clusters(management, namespace);
        return selected(ClusterSummary.ofAll(clusters, joined(pools)));
    }

    /** Reports the summaries that differ from the known ones, and then each later change, until the thread is interrupted. */
    public void watch(Management management, List<ClusterSummary> known, Consumer<List<ClusterSummary>> listener) {
        new FleetWatch(management, namespace(management), known).run(changed -> listener.accept(selected(changed)));
    }

    private List<ClusterSummary> selected(List<ClusterSummary> rows) {
        return rows.stream()
                .filter(row -> name.map(it -> it.name().equals(row.name())).orElse(true))
                .toList();
    }

    private static List<Unstructured> clusters(Management management, String namespace) {
        JsonNode list = management.get(
                ApiReader.path(ApiReader.HYPERSHIFT, namespace, "hostedclusters") + FROM_CACHE,
                Set.of("spec", "controlPlaneVersion"));
        if (list.isMissingNode()) {
            throw new ClientException("The cluster at %s serves no HostedClusters. Is it the management cluster?"
                    .formatted(management.url()));
        }
        return Unstructured.items(list);
    }

    private static List<Unstructured> pools(Management management, String namespace) {
        return Unstructured.items(
                management.get(ApiReader.path(ApiReader.HYPERSHIFT, namespace, "nodepools") + FROM_CACHE));
    }

    private static <T> T joined(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
