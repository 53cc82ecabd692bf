package io.hostplane.cli.plan;

import io.hostplane.cli.options.ConnectionOptions;
import io.hostplane.client.connection.Management;
import io.hostplane.client.plan.ReconcileRequest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code hostplane reconcile}. */
@Command(name = "reconcile", description = "Has every service look at a cluster now.")
public final class ReconcileCommand implements Runnable {
    @Parameters(paramLabel = "NAME", description = "The cluster, as NAME or NAMESPACE/NAME.")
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
