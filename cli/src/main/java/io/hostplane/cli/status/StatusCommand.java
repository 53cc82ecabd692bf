package io.hostplane.cli.status;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.cli.client.Connection;
import io.hostplane.cli.client.Exit;
import io.hostplane.cli.client.Management;
import io.hostplane.cli.client.Output;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.ClusterSummary;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.local.LocalException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hostplane status}. */
@Command(
        name = "status",
        description =
                "Shows each cluster's phase, version, endpoint, nodes, certificates and first problem. With NAME, it exits with 3 unless that cluster answers.")
public final class StatusCommand implements Callable<Integer> {
    /** An API server that must ask an older etcd takes four times as long. */
    private static final String FROM_CACHE = "?resourceVersion=0";

    @Parameters(
            paramLabel = "NAME",
            arity = "0..1",
            description = "The cluster, as NAME or NAMESPACE/NAME. Default: all of the namespace")
    private @Nullable String name;

    @Option(
            names = {"-A", "--all-namespaces"},
            description = "The clusters of every namespace.")
    private boolean everywhere;

    @Option(
            names = {"-w", "--watch"},
            description = "Then print each change.")
    private boolean watch;

    @Mixin
    private Connection connection = new Connection();

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() {
        try (Management management = connection.open()) {
            Optional<Management.Name> one = Optional.ofNullable(name).map(management::name);
            String namespace =
                    everywhere ? "" : one.map(Management.Name::namespace).orElse(management.namespace());
            CompletableFuture<List<Unstructured>> pools =
                    CompletableFuture.supplyAsync(() -> pools(management, namespace), task -> new Thread(task).start());
            List<Unstructured> clusters = one.filter(unused -> !everywhere)
                    .map(it -> List.of(management.cluster(it)))
                    .orElseGet(() -> clusters(management, namespace));
            Predicate<ClusterSummary> asked =
                    row -> one.map(it -> it.name().equals(row.name())).orElse(true);
            List<ClusterSummary> rows = ClusterSummary.ofAll(clusters, joined(pools)).stream()
                    .filter(asked)
                    .toList();

            Table table = new Table(everywhere);
            if (watch) {
                Consumer<List<ClusterSummary>> printer = changed -> {
                    List<ClusterSummary> shown = changed.stream().filter(asked).toList();
                    if (output.isText()) {
                        table.print(shown);
                    } else {
                        shown.forEach(row -> output.print(row, () -> {}));
                    }
                };
                printer.accept(rows);
                new FleetWatch(management, namespace, rows).run(printer);
            }
            output.print(one.isPresent() && !everywhere ? rows.get(0) : Map.of("clusters", rows), () -> {
                if (rows.isEmpty()) {
                    System.err.println("There is no cluster in %s. 'hostplane create cluster NAME' makes one."
                            .formatted(everywhere ? "any namespace" : namespace));
                } else {
                    table.print(rows);
                }
            });
            return one.isEmpty()
                            || (!rows.isEmpty()
                                    && rows.stream().allMatch(row -> row.phase().answers()))
                    ? Exit.FINE
                    : Exit.FOUND;
        }
    }

    private static List<Unstructured> clusters(Management management, String namespace) {
        JsonNode list = management.get(
                ApiReader.path(ApiReader.HYPERSHIFT, namespace, "hostedclusters") + FROM_CACHE,
                Set.of("spec", "controlPlaneVersion"));
        if (list.isMissingNode()) {
            throw new LocalException("The cluster at %s serves no HostedClusters. Is it the management cluster?"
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
