package io.hostplane.cli.status;

import io.hostplane.cli.options.ConnectionOptions;
import io.hostplane.cli.options.Exit;
import io.hostplane.cli.options.Output;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.ClusterSummary;
import io.hostplane.client.status.FleetQuery;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "status",
        description = {
            "Shows the state of clusters.",
            "Each row has a cluster's phase, version, endpoint, nodes, certificate expiry and first problem. If you pass NAME, the command exits with 3 unless that cluster's API server answers."
        },
        footer = {"  hostplane status -A", "  hostplane status demo --watch"})
public final class StatusCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "NAME",
            arity = "0..1",
            description =
                    "Show only this HostedCluster, named as NAME or NAMESPACE/NAME. Default: all clusters of the namespace")
    private @Nullable String name;

    @Option(
            names = {"-A", "--all-namespaces"},
            description = "Show the clusters of all namespaces.")
    private boolean everywhere;

    @Option(
            names = {"-w", "--watch"},
            description = "Keep running after the list, and print each change.")
    private boolean watch;

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() {
        try (Management management = connection.open()) {
            Optional<Management.Name> one = Optional.ofNullable(name).map(management::name);
            FleetQuery query = new FleetQuery(one, everywhere);
            List<ClusterSummary> rows = query.list(management);
            Table table = new Table(everywhere);
            if (watch) {
                Consumer<List<ClusterSummary>> printer = shown -> {
                    if (output.isText()) {
                        table.print(shown);
                    } else {
                        shown.forEach(row -> output.print(row, () -> {}));
                    }
                };
                printer.accept(rows);
                query.watch(management, rows, printer);
            }
            output.print(one.isPresent() && !everywhere ? rows.get(0) : Map.of("clusters", rows), () -> {
                if (rows.isEmpty()) {
                    System.err.println("There is no cluster in %s. 'hostplane create cluster NAME' makes one."
                            .formatted(everywhere ? "any namespace" : query.namespace(management)));
                } else {
                    table.print(rows);
                }
            });
            return one.isEmpty()
                            || (!rows.isEmpty()
                                    && rows.stream().allMatch(row -> row.phase().answers()))
                    ? Exit.OK
                    : Exit.FOUND;
        }
    }
}
