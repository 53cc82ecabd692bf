package io.hostplane.client.operation;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.OperationPhase;
import io.hostplane.client.Outcome;
import io.hostplane.client.WaitPolicy;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.Unstructured;
import java.util.Optional;

/** Starts a hibernated control plane again, and follows it until it is available. */
public record WakeRequest() implements ClusterRequest {

    @Override
    public Outcome run(Management management, Management.Name name, WaitPolicy wait) {
        TargetCluster target = TargetCluster.find(management, name);
        target.annotate(Operation.HIBERNATE, null);
        return new OperationFollower(target, wait).follow("the end of its hibernation", WakeRequest::reply);
    }

    private static Optional<Reply> reply(Unstructured cluster) {
        if (HibernateRequest.isAskedOf(cluster)) {
            return Optional.of(Reply.superseded("The annotation " + Operation.HIBERNATE));
        }
        if (cluster.isHibernated()
                || cluster.condition(ConditionTypes.HIBERNATED).isPresent()) {
            return Optional.empty();
        }
        return cluster.condition(ConditionTypes.AVAILABLE)
                .map(available -> available.phase() == OperationPhase.DONE
                        ? Reply.of(available)
                        : Reply.waiting(available.message()));
    }
}
