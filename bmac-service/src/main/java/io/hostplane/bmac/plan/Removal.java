package io.hostplane.bmac.plan;

import io.hostplane.bmac.report.HostPhase;
import io.hostplane.bmac.report.HostProgress;
import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.MetadataKeys;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Optional;

/**
 * Releases a deleted BareMetalHost. It is attached again, so that metal3 powers it off, only if its node was drained or
 * it has none.
 */
record Removal(ObservedHost observed, HostPlan plan, HostEffects effects) {
    private static final String CLEANING = "automatedCleaningMode";

    /** Returns what the removal waits for, or empty once the finalizer is removed. */
    Optional<HostProgress> proceed() {
        BareMetalHost host = observed.host();
        Attachment attachment = new Attachment(observed, plan.host());
        boolean held =
                host.hasFinalizer(MetadataKeys.FINALIZER) && host.infraEnvName().isPresent();
        if (held && observed.removesNode() && observed.agent().isPresent()) {
            Agent agent = observed.agent().get();
            Optional<HostProgress> waiting = agent.cluster().flatMap(cluster -> takeOut(agent, cluster, attachment));
            if (waiting.isPresent()) {
                return waiting;
            }
            plan.deleteAgent();
            attachment.attach();
        } else {
            // Its node may still run, and metal3 forgets a detached host without touching it.
            attachment.resume();
            attachment.stopDelaying();
        }
        plan.host().ensureFinalizer(MetadataKeys.FINALIZER, false);
        return Optional.empty();
    }

    private Optional<HostProgress> takeOut(Agent agent, ResourceID cluster, Attachment attachment) {
        if (attachment.foreignHold().isPresent() && !observed.host().state().equals("deleting")) {
            return attachment.foreignHold().map(HostPhase.REMOVING::waitingFor);
        }
        NodeDrain drain = new NodeDrain(observed, plan, effects);
        Optional<HostProgress> draining = drain.proceed(cluster, agent.hostname());
        if (draining.isPresent()) {
            return draining;
        }
        attachment.attach();
        plan.host().set(CLEANING, "metadata");
        if (!observed.host().state().equals("deleting")) {
            return Optional.of(HostPhase.REMOVING.waitingFor("metal3 to wipe it and power it off"));
        }
        // assisted-service finds the spoke's Machine through the node, so it is left to delete the node if its
        // finalizer is on the Agent.
        boolean leftToOthers =
                agent.hasFinalizer(MetadataKeys.AGENT_FINALIZER) || agent.has(MetadataKeys.SKIP_SPOKE_CLEANUP);
        return leftToOthers ? Optional.empty() : drain.removeNode(cluster, agent.hostname());
    }
}
