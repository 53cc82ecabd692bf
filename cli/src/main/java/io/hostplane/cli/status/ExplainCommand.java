package io.hostplane.cli.status;

import io.hostplane.cli.client.Connection;
import io.hostplane.cli.client.Exit;
import io.hostplane.cli.client.Management;
import io.hostplane.cli.client.Output;
import io.hostplane.cli.client.Terminal;
import io.hostplane.client.fleet.Explanation;
import io.hostplane.client.fleet.Unstructured;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code hostplane explain}. */
@Command(
        name = "explain",
        description =
                "Says why a cluster is not ready, or not gone, and what mends that. It exits with 3 if something is wrong.")
public final class ExplainCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "The cluster, as NAME or NAMESPACE/NAME.")
    private String name = "";

    @Mixin
    private Connection connection = new Connection();

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() {
        try (Management management = connection.open()) {
            Explanation explanation = management.explain(management.cluster(management.name(name)));
            output.print(explanation, () -> System.out.print(text(explanation)));
            return explanation.well() ? Exit.FINE : Exit.FOUND;
        }
    }

    /** The cause is the first line. */
    private static String text(Explanation explanation) {
        StringBuilder text = new StringBuilder(Terminal.Colour.BOLD.paint(
                        explanation.well()
                                ? "HostedCluster %s is %s. %s"
                                        .formatted(explanation.cluster(), explanation.phase(), explanation.cause())
                                : Terminal.plain(explanation.cause())))
                .append('\n');
        for (int depth = 0; depth < explanation.chain().size(); depth++) {
            text.append(depth == 0 ? "\n  " : "  ".repeat(depth) + "`- ")
                    .append(Terminal.plain(explanation.chain().get(depth)))
                    .append('\n');
        }
        if (!explanation.fix().isEmpty()) {
            text.append("\nNext:\n");
            explanation
                    .fix()
                    .forEach(line ->
                            text.append("  ").append(Terminal.plain(line)).append('\n'));
        }
        if (!explanation.unread().isEmpty()) {
            text.append("\nYou may not read ")
                    .append(String.join(", ", explanation.unread()))
                    .append(", so this goes by the rest.\n");
        }
        return text.toString();
    }

    /** Ends another command's wait with these words and the cluster's explanation. Returns the exit code. */
    public static int giveUp(Management management, Unstructured cluster, String words) {
        System.err.print("\n" + words + "\n\n" + text(management.explain(cluster)));
        return Exit.FAILED;
    }
}
