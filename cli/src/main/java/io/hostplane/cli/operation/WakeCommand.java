package io.hostplane.cli.operation;

import io.hostplane.client.operation.ClusterRequest;
import io.hostplane.client.operation.WakeRequest;
import picocli.CommandLine.Command;

@Command(
        name = "wake",
        description = "Starts the control plane of a hibernated cluster again.",
        footer = "  hostplane wake demo")
public final class WakeCommand extends OperationCommand {

    @Override
    ClusterRequest request() {
        return new WakeRequest();
    }
}
