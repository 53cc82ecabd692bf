package io.hostplane.cli.operation;

import io.hostplane.cli.options.ConfirmationOption;
import io.hostplane.client.operation.ClusterRequest;
import io.hostplane.client.operation.QuorumRecoveryRequest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code hostplane recover-quorum}. */
@Command(name = "recover-quorum", description = "Rebuilds an etcd that has lost most of its members, after asking.")
public final class RecoverQuorumCommand extends OperationCommand {
    @Mixin
    private ConfirmationOption confirmation = new ConfirmationOption();

    @Override
    ClusterRequest request() {
        return new QuorumRecoveryRequest(confirmation);
    }
}
