package io.hostplane.cli.status;

import io.hostplane.cli.options.ConnectionOptions;
import io.hostplane.cli.options.Exit;
import io.hostplane.cli.options.ExplanationText;
import io.hostplane.cli.options.Output;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.Explanation;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        description = {
            "Explains why a cluster is not ready, or why its deletion has not finished.",
            "The command also suggests how to fix the cause. It exits with 3 if something is wrong."
        },
        footer = "  hostplane explain demo")
public final class ExplainCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "Name the HostedCluster as NAME or NAMESPACE/NAME.")
    private String name = "";

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() {
        try (Management management = connection.open()) {
            Explanation explanation = management.explain(management.cluster(management.name(name)));
            output.print(explanation, () -> System.out.print(ExplanationText.of(explanation)));
            return explanation.well() ? Exit.OK : Exit.FOUND;
        }
    }
}
