package io.hostplane.bmac.plan;

import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.spoke.SpokeTask;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Optional;

/** What a plan asks of Secrets and spokes. Each method throws a {@link Problem} for what it cannot do. */
public interface HostEffects {
    /** Empty while the errand is under way. Its end brings a pass. */
    <T> Optional<T> inSpoke(ResourceID cluster, SpokeTask<T> task);

    /** Keeps the host's BMC address and credentials in a Secret of the Agent's, and returns its name. */
    String fencingSecret(Agent agent);
}
