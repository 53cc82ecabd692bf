package io.hostplane.cli.operation;

import io.hostplane.cli.options.ConnectionOptions;
import io.hostplane.cli.options.Exit;
import io.hostplane.cli.options.WaitOptions;
import io.hostplane.client.connection.Management;
import io.hostplane.client.operation.ClusterRequest;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The base of the commands that send a request to one cluster and follow it. */
abstract class OperationCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "Name the HostedCluster as NAME or NAMESPACE/NAME.")
    private String name = "";

    @Mixin
    private WaitOptions waitOptions = new WaitOptions();

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    @Override
    public final Integer call() {
        ClusterRequest request = request();
        try (Management management = connection.open()) {
            return Exit.report(request.run(management, management.name(name), waitOptions.policy()));
        }
    }

    /** Builds the request. This runs before connecting, so that wrong options are refused first. */
    abstract ClusterRequest request();
}
