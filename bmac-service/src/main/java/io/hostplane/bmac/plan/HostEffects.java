package io.hostplane.bmac.plan;

import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.spoke.SpokeTask;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Optional;

/** The requests that planning needs, to Secrets and to spoke clusters. Each method throws a {@link Problem} if it fails. */
public interface HostEffects {
    /** Returns empty while the task is running. Its end triggers a reconciliation. */
    <T> Optional<T> inSpoke(ResourceID cluster, SpokeTask<T> task);

    /** Writes the host's BMC address and credentials to a Secret that the Agent owns, and returns the Secret's name. */
    String fencingSecret(Agent agent);
}
