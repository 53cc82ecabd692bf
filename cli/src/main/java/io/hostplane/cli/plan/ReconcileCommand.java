package io.hostplane.cli.plan;

import io.hostplane.cli.options.ConnectionOptions;
import io.hostplane.client.connection.Management;
import io.hostplane.client.plan.ReconcileRequest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "reconcile",
        description = "Makes each of Hostplane's services reconcile a cluster now.",
        footer = "  hostplane reconcile demo")
public final class ReconcileCommand implements Runnable {
    @Parameters(paramLabel = "NAME", description = "Name the HostedCluster as NAME or NAMESPACE/NAME.")
    private String name = "";

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    @Override
    public void run() {
        try (Management management = connection.open()) {
            new ReconcileRequest(management.name(name))
                    .run(management, queued -> System.out.println("Queued " + queued));
        }
    }
}
