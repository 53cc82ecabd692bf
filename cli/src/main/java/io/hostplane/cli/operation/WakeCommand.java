package io.hostplane.cli.operation;

import io.hostplane.client.operation.ClusterRequest;
import io.hostplane.client.operation.WakeRequest;
import picocli.CommandLine.Command;

/** {@code hostplane wake}. */
@Command(name = "wake", description = "Starts a hibernated control plane again.")
public final class WakeCommand extends OperationCommand {

    @Override
    ClusterRequest request() {
        return new WakeRequest();
    }
}
