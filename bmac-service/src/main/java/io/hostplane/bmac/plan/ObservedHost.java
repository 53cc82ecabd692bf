package io.hostplane.bmac.plan;

import io.hostplane.api.Metadata;
import io.hostplane.bmac.BmacProperties;
import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.resource.AgentClusterInstall;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.ClusterDeployment;
import io.hostplane.bmac.resource.InfraEnv;
import io.hostplane.bmac.resource.MetadataKeys;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A host and its related objects, as one reconciliation observes them.
 *
 * @param match the newest Agent with its boot MAC
 * @param rivals the other hosts with that MAC, or with another MAC of that Agent
 * @param cluster the cluster that the Agent is bound to
 * @param bootImagePending whether a PreprovisioningImage is to be waited for
 */
public record ObservedHost(
        BareMetalHost host,
        Optional<InfraEnv> infraEnv,
        Optional<Agent> match,
        List<BareMetalHost> rivals,
        Optional<ClusterDeployment> cluster,
        Optional<AgentClusterInstall> install,
        boolean bootImagePending,
        BmacProperties properties,
        Instant now) {

    /** The Agent that this host may act on. If several hosts match it, it stays with the host that had it first. */
    public Optional<Agent> agent() {
        return match.filter(agent ->
                rivals.isEmpty() || Metadata.label(agent, MetadataKeys.HOST).equals(Optional.of(host.name())));
    }

    boolean converged() {
        return properties.convergedFlow();
    }

    boolean unbinding() {
        return agent().filter(Agent::unbinding).isPresent();
    }

    /** Whether the host's deletion also deletes its node and its Agent. */
    boolean removesNode() {
        return converged() && new Annotations(host).isOn(MetadataKeys.REMOVE_ON_DELETE);
    }
}
