package io.hostplane.client.operation;

import io.hostplane.client.ClientException;
import io.hostplane.client.Outcome;
import io.hostplane.client.WaitPolicy;
import io.hostplane.client.connection.Management;

/** A request for an operation on one Kubernetes cluster. */
public interface ClusterRequest {
    /** Sends the request, and follows it as the policy says. Throws a {@link ClientException} if the cluster refuses it. */
    Outcome run(Management management, Management.Name name, WaitPolicy wait);
}
