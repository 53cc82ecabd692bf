package io.hostplane.cli.operation;

import io.hostplane.api.Operation;
import io.hostplane.client.operation.ClusterRequest;
import io.hostplane.client.operation.OperationRequest;
import picocli.CommandLine.Command;

/** {@code hostplane revoke-kubeconfig}. */
@Command(
        name = "revoke-kubeconfig",
        description =
                "Takes all rights from the admin kubeconfigs handed out so far, and publishes a new one. Nothing restarts.")
public final class RevokeKubeconfigCommand extends OperationCommand {
    @Override
    ClusterRequest request() {
        return new OperationRequest(Operation.REVOKE_KUBECONFIG);
    }
}
