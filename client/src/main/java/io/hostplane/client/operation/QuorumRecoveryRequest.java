package io.hostplane.client.operation;

import io.hostplane.api.Operation;
import io.hostplane.client.Confirmation;
import io.hostplane.client.Outcome;
import io.hostplane.client.WaitPolicy;
import io.hostplane.client.connection.Management;

/** Rebuilds an etcd that has lost its quorum, once the user has confirmed that writes may be lost. */
public record QuorumRecoveryRequest(Confirmation confirmation) implements ClusterRequest {

    @Override
    public Outcome run(Management management, Management.Name name, WaitPolicy wait) {
        TargetCluster target = TargetCluster.find(management, name);
        confirmation.require(
                target.cluster().name(),
                () ->
                        "This rebuilds the etcd of HostedCluster %s on %s from its most advanced member, else from its newest backup. Writes that only the lost members had are gone."
                                .formatted(
                                        target.cluster().key(),
                                        target.management().url()),
                "Nothing was rebuilt.");
        return new OperationFollower(target, wait).request(Operation.RECOVER_QUORUM, OperationRequest.newValue());
    }
}
