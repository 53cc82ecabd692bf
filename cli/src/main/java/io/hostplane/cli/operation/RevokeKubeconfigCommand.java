package io.hostplane.cli.operation;

import io.hostplane.api.Operation;
import io.hostplane.client.operation.ClusterRequest;
import io.hostplane.client.operation.OperationRequest;
import picocli.CommandLine.Command;

@Command(
        name = "revoke-kubeconfig",
        description = {
            "Revokes a cluster's admin kubeconfigs, and publishes a new one.",
            "Every admin kubeconfig that was handed out so far loses all its rights. No component restarts."
        },
        footer = "  hostplane revoke-kubeconfig demo")
public final class RevokeKubeconfigCommand extends OperationCommand {
    @Override
    ClusterRequest request() {
        return new OperationRequest(Operation.REVOKE_KUBECONFIG);
    }
}
