package io.hostplane.cli.operation;

import io.hostplane.cli.options.ConfirmationOption;
import io.hostplane.client.operation.ClusterRequest;
import io.hostplane.client.operation.QuorumRecoveryRequest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "recover-quorum",
        description = {
            "Rebuilds a cluster's etcd after it has lost most of its members.",
            "The command asks for confirmation first, because writes that only the lost members had are gone afterwards."
        },
        footer = "  hostplane recover-quorum demo")
public final class RecoverQuorumCommand extends OperationCommand {
    @Mixin
    private ConfirmationOption confirmation = new ConfirmationOption();

    @Override
    ClusterRequest request() {
        return new QuorumRecoveryRequest(confirmation);
    }
}
