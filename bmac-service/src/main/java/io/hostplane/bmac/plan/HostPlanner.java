package io.hostplane.bmac.plan;

import io.hostplane.api.Metadata;
import io.hostplane.bmac.report.HostPhase;
import io.hostplane.bmac.report.HostProgress;
import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.Edit;
import io.hostplane.bmac.resource.MetadataKeys;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Optional;

/** Plans a host's next phase. It decides from the observed objects alone, so a reconciliation can begin in any phase. */
public final class HostPlanner {
    private final ObservedHost observed;
    private final BareMetalHost host;
    private final HostEffects effects;
    private final HostPlan plan;

    private HostPlanner(ObservedHost observed, HostEffects effects) {
        this.observed = observed;
        this.host = observed.host();
        this.effects = effects;
        this.plan = new HostPlan(observed);
    }

    public static HostPlan plan(ObservedHost observed, HostEffects effects) {
        HostPlanner planner = new HostPlanner(observed, effects);
        planner.plan.reach(planner.decide());
        return planner.plan;
    }

    private Optional<HostProgress> decide() {
        if (host.isMarkedForDeletion()) {
            return new Removal(observed, plan, effects).proceed();
        }
        boolean ours = host.infraEnvName().isPresent();
        plan.host().ensureFinalizer(MetadataKeys.FINALIZER, ours);
        return ours ? Optional.of(serve()) : Optional.empty();
    }

    private HostProgress serve() {
        if (Metadata.label(host, MetadataKeys.BACKUP).isEmpty()) {
            plan.host().label(MetadataKeys.BACKUP, "true");
        }
        reportRivals();
        AgentSettings settings = AgentSettings.read(observed, plan::report);
        plan.agent().ifPresent(agent -> plan.attempt(() -> InstallationDisk.choose(host, agent)));

        Attachment attachment = new Attachment(observed, plan.host());
        attachment.resumeAfterRestore();
        Optional<HostProgress> returning = attachment.giveBack();
        if (returning.isPresent()) {
            return returning.get();
        }
        boolean detached = attachment.detachIfDue();
        if (observed.infraEnv().isEmpty()) {
            return (detached ? HostPhase.DETACHED : HostPhase.NEW)
                    .waitingFor("the InfraEnv '%s' in its namespace, which its label %s names"
                            .formatted(host.infraEnvName().orElseThrow(), MetadataKeys.INFRA_ENV));
        }
        Optional<HostProgress> withoutImage = detached
                ? Optional.empty()
                : new DiscoveryImage(observed, plan).provide(observed.infraEnv().get());
        return withoutImage.orElseGet(() ->
                plan.agent().map(agent -> serve(agent, settings, detached)).orElseGet(() -> withoutAgent(detached)));
    }

    private HostProgress serve(Edit<Agent> edit, AgentSettings settings, boolean detached) {
        Agent agent = edit.object();
        settings.applyTo(edit);
        if (settings.wantsFencingSecret()) {
            plan.attempt(() -> edit.set(AgentSettings.FENCING_FIELD, effects.fencingSecret(agent)));
        }
        if (!plan.hasProblems()) {
            settings.bind(edit);
            edit.switchOn("approved");
        } else if (!agent.approved()) {
            return HostPhase.MATCHED.waitingFor(
                    "these problems to be mended before %s is approved".formatted(Metadata.describe(agent)));
        }
        if (observed.unbinding()) {
            return HostPhase.BOOTING.waitingFor(
                    "%s to report from the discovery image again".formatted(Metadata.describe(agent)));
        }
        // In the converged flow Ironic inspects the host itself.
        if (!observed.converged() && !plan.hasProblems()) {
            HardwareDetails.offer(agent.inventory(), settings.hostname().orElse(agent.hostname()), plan.host());
        }
        if (agent.awaitsInstallation()) {
            // A reclaimed Agent does not go through unbinding, and the host must still be enrolled in its next cluster.
            plan.host().removeAnnotation(MetadataKeys.ENROLLED);
        }
        // Enrolment reads the Agent, so it waits for the reconciliation after the Agent's change.
        boolean enrolled = edit.isEmpty()
                ? new Enrolment(observed, agent, plan, effects).proceed()
                : host.has(MetadataKeys.ENROLLED);
        return progressOf(agent, settings.clusterOf(agent), detached, enrolled);
    }

    private HostProgress progressOf(Agent agent, Optional<ResourceID> cluster, boolean detached, boolean enrolled) {
        if (detached && !agent.awaitsInstallation()) {
            return (enrolled ? HostPhase.ENROLLED : HostPhase.DETACHED)
                    .waitingFor("nothing, until its Agent is unbound");
        }
        if (enrolled || agent.installationBegun()) {
            return (enrolled ? HostPhase.ENROLLED : HostPhase.INSTALLING)
                    .waitingFor(
                            observed.converged() && host.state().equals(Attachment.PROVISIONED)
                                    ? "nothing, as it is to stay under metal3's management"
                                    : "the installation to reach its first reboot");
        }
        return HostPhase.APPROVED.waitingFor(
                cluster.map(name -> "assisted-service to install it into the ClusterDeployment %s/%s"
                                .formatted(name.getNamespace().orElseThrow(), name.getName()))
                        .orElse("%s to be bound to a cluster".formatted(Metadata.describe(agent))));
    }

    private HostProgress withoutAgent(boolean detached) {
        if (observed.match().isPresent()) {
            return HostPhase.MATCHED.waitingFor("%s to match one host alone"
                    .formatted(Metadata.describe(observed.match().get())));
        }
        return (detached ? HostPhase.DETACHED : HostPhase.BOOTING)
                .waitingFor(host.bootMac()
                        .map(mac -> "an Agent in its namespace with the MAC " + mac)
                        .orElse("spec.bootMACAddress to be set, by which its Agent is found"));
    }

    private void reportRivals() {
        for (BareMetalHost rival : observed.rivals()) {
            String shared = rival.bootMac().equals(host.bootMac())
                    ? "have the same spec.bootMACAddress, " + host.bootMac().orElseThrow()
                    : "name two MACs of %s in spec.bootMACAddress"
                            .formatted(Metadata.describe(observed.match().orElseThrow()));
            plan.report(new Problem(
                    "DuplicateMAC",
                    "%s and %s %s. Correct or delete one."
                            .formatted(Metadata.describe(host), Metadata.describe(rival), shared)));
        }
    }
}
