package io.hostplane.client.operation;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.client.Outcome;
import io.hostplane.client.WaitPolicy;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.Unstructured;
import java.util.Optional;

/** Stops a control plane, and keeps its data and its address. */
public record HibernateRequest() implements ClusterRequest {

    @Override
    public Outcome run(Management management, Management.Name name, WaitPolicy wait) {
        TargetCluster target = TargetCluster.find(management, name);
        target.annotate(Operation.HIBERNATE, "true");
        return new OperationFollower(target, wait).follow("hibernation", HibernateRequest::reply);
    }

    static boolean isAskedOf(Unstructured cluster) {
        return cluster.annotation(Operation.HIBERNATE)
                .filter(value -> value.strip().equalsIgnoreCase("true"))
                .isPresent();
    }

    private static Optional<Reply> reply(Unstructured cluster) {
        return isAskedOf(cluster)
                ? cluster.condition(ConditionTypes.HIBERNATED).map(Reply::of)
                : Optional.of(Reply.superseded("The annotation " + Operation.HIBERNATE));
    }
}
