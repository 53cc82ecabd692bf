package io.hostplane.bmac.plan;

import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.ClusterDeployment;
import io.hostplane.bmac.resource.MetadataKeys;
import io.hostplane.bmac.spoke.Enrol;
import io.hostplane.bmac.spoke.ReadAuthority;
import io.hostplane.bmac.spoke.SpokeTask;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/**
 * Prepares a host to join a running cluster: the host gets the cluster's CA, and the cluster gets a BareMetalHost and a
 * Machine.
 */
record Enrolment(ObservedHost observed, Agent agent, HostPlan plan, HostEffects effects) {
    /** Returns whether the spoke cluster has the objects for this host. */
    boolean proceed() {
        boolean before = observed.host().has(MetadataKeys.ENROLLED);
        Optional<ClusterDeployment> running = observed.cluster().filter(ClusterDeployment::installed);
        if (running.isEmpty()) {
            return before;
        }
        ResourceID cluster = ResourceID.fromResource(running.get());
        // The CA is needed only until the host has read its Ignition config. Without this check, each restart would
        // query every spoke cluster.
        if (!agent.doneWithDiscoveryImage()) {
            ask(cluster, new ReadAuthority()).ifPresent(pem -> plan.attempt(() -> trust(pem)));
        }
        if (before
                || !agent.joining()
                || observed.install().filter(install -> !install.platformNone()).isEmpty()) {
            return before;
        }
        BareMetalHost host = observed.host();
        String role = agent.role().isEmpty() ? "worker" : agent.role();
        boolean enrolled = ask(
                        cluster,
                        new Enrol(
                                cluster.getName(),
                                host.name(),
                                role,
                                host.spec(),
                                HardwareDetails.of(agent.inventory(), agent.hostname())))
                .orElse(false);
        if (enrolled) {
            plan.host()
                    .annotate(
                            MetadataKeys.ENROLLED,
                            observed.now().truncatedTo(ChronoUnit.SECONDS).toString());
        }
        return enrolled;
    }

    private <T> Optional<T> ask(ResourceID cluster, SpokeTask<T> task) {
        try {
            return effects.inSpoke(cluster, task);
        } catch (Problem problem) {
            plan.report(problem);
            plan.requeueAfter(observed.properties().spokeRetryInterval());
            return Optional.empty();
        }
    }

    /** Adds the CA to the host's annotation. That replaces the Agent's own overrides, so a new annotation starts from those. */
    private void trust(String pem) {
        Annotations annotations = new Annotations(observed.host());
        String config = annotations
                .get(MetadataKeys.IGNITION)
                .orElseGet(() -> agent.spec()
                        .path(AgentSettings.IGNITION_FIELD)
                        .asText("")
                        .strip());
        String merged = TrustedAuthority.addedTo(config, pem)
                .orElseThrow(
                        () -> annotations.invalid(
                                MetadataKeys.IGNITION,
                                "(or, without it, its Agent's spec.ignitionConfigOverrides) has no place for the cluster's CA. Make it an object with a list at ignition.security.tls.certificateAuthorities, or with none."));
        if (!merged.equals(config)) {
            plan.host().annotate(MetadataKeys.IGNITION, merged);
        }
    }
}
