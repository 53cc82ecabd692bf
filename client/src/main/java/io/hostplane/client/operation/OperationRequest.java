package io.hostplane.client.operation;

import io.hostplane.api.Operation;
import io.hostplane.client.Outcome;
import io.hostplane.client.WaitPolicy;
import io.hostplane.client.connection.Management;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Starts an operation that takes no arguments, such as a backup or a CA rotation, by setting its request annotation. */
public record OperationRequest(Operation operation) implements ClusterRequest {
    @Override
    public Outcome run(Management management, Management.Name name, WaitPolicy wait) {
        TargetCluster target = TargetCluster.find(management, name);
        return new OperationFollower(target, wait).request(operation, newValue());
    }

    /** Returns a value for a request annotation that no earlier request has had. */
    public static String newValue() {
        return Instant.now().truncatedTo(ChronoUnit.MILLIS).toString();
    }
}
