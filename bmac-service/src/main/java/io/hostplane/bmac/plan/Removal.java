package io.hostplane.bmac.plan;

import io.hostplane.bmac.report.Progress;
import io.hostplane.bmac.report.Step;
import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.Marks;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Optional;

/** Releases a deleted BareMetalHost. Only one whose node was drained, or that has none, is attached for metal3 to power it off. */
record Removal(ObservedHost situation, HostPlan plan, HostEffects outside) {
    private static final String CLEANING = "automatedCleaningMode";

    /** Empty once the host is let go. */
    Optional<Progress> proceed() {
        BareMetalHost host = situation.host();
        Attachment attachment = new Attachment(situation, plan.host());
        boolean held = host.hasFinalizer(Marks.FINALIZER) && host.infraEnvName().isPresent();
        if (held && situation.removesNode() && situation.agent().isPresent()) {
            Agent agent = situation.agent().get();
            Optional<Progress> waiting = agent.cluster().flatMap(cluster -> takeOut(agent, cluster, attachment));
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
        plan.host().keepFinalizer(Marks.FINALIZER, false);
        return Optional.empty();
    }

    private Optional<Progress> takeOut(Agent agent, ResourceID cluster, Attachment attachment) {
        if (attachment.anothersHold().isPresent() && !situation.host().state().equals("deleting")) {
            return attachment.anothersHold().map(Step.REMOVING::waitingFor);
        }
        NodeDrain drain = new NodeDrain(situation, plan, outside);
        Optional<Progress> draining = drain.proceed(cluster, agent.hostname());
        if (draining.isPresent()) {
            return draining;
        }
        attachment.attach();
        plan.host().set(CLEANING, "metadata");
        if (!situation.host().state().equals("deleting")) {
            return Optional.of(Step.REMOVING.waitingFor("metal3 to wipe it and power it off"));
        }
        // assisted-service finds the spoke's Machine through the node, so the node is left to it where it is at work.
        boolean leftToOthers = agent.hasFinalizer(Marks.AGENT_FINALIZER) || agent.has(Marks.SKIP_SPOKE_CLEANUP);
        return leftToOthers ? Optional.empty() : drain.removeNode(cluster, agent.hostname());
    }
}
