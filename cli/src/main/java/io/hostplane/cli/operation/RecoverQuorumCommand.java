package io.hostplane.cli.operation;

import io.hostplane.api.Operation;
import io.hostplane.cli.client.Confirmation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code hostplane recover-quorum}. */
@Command(name = "recover-quorum", description = "Rebuilds an etcd that has lost most of its members, after asking.")
public final class RecoverQuorumCommand extends OperationCommand {
    @Mixin
    private Confirmation confirmation = new Confirmation();

    @Override
    int run(Subject subject, Follower follower) {
        confirmation.require(
                subject.cluster(),
                () ->
                        "This rebuilds the etcd of HostedCluster %s on %s from its most advanced member, else from its newest backup. Writes that only the lost members had are gone."
                                .formatted(
                                        subject.cluster().key(),
                                        subject.management().url()),
                "Nothing was rebuilt.");
        return follower.request(Operation.RECOVER_QUORUM, newRequest());
    }
}
