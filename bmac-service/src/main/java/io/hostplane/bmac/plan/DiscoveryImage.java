package io.hostplane.bmac.plan;

import io.hostplane.api.Metadata;
import io.hostplane.bmac.report.HostPhase;
import io.hostplane.bmac.report.HostProgress;
import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.InfraEnv;
import io.hostplane.bmac.resource.MetadataKeys;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Has metal3 boot a host from its InfraEnv's image. */
record DiscoveryImage(ObservedHost observed, HostPlan plan) {
    private static final String DEPLOY_METHOD = "start_assisted_install";
    private static final Set<String> TAKES_IMAGE = Set.of("available", "ready");

    /** Returns what the host waits for, or empty once it has the right image. */
    Optional<HostProgress> provide(InfraEnv infraEnv) {
        // Cleaning would wipe disks that the user means to keep.
        plan.host().set("automatedCleaningMode", "disabled");
        if (observed.converged()) {
            return customDeploy();
        }
        if (!observed.host().asksForInspection()) {
            plan.host().annotate(MetadataKeys.INSPECT, "disabled");
        }
        boolean installing = observed.match().filter(Agent::installationBegun).isPresent();
        return installing ? Optional.empty() : liveIso(infraEnv);
    }

    private Optional<HostProgress> customDeploy() {
        BareMetalHost host = observed.host();
        if (observed.bootImagePending()
                && !host.spec().at("/customDeploy/method").asText().equals(DEPLOY_METHOD)) {
            return Optional.of(
                    HostPhase.NEW.waitingFor("the PreprovisioningImage %s to be Ready with the reason InfraEnvAvailable"
                            .formatted(Metadata.key(host))));
        }
        plan.host().replace("customDeploy", Map.of("method", DEPLOY_METHOD));
        return Optional.empty();
    }

    private Optional<HostProgress> liveIso(InfraEnv infraEnv) {
        BareMetalHost host = observed.host();
        if (infraEnv.iso().isEmpty()) {
            return Optional.of(HostPhase.NEW.waitingFor("%s to have an ISO".formatted(Metadata.describe(infraEnv))));
        }
        InfraEnv.Iso iso = infraEnv.iso().get();
        if (host.spec().at("/image/url").asText().equals(iso.url())) {
            return Optional.empty();
        }
        Optional<Instant> cooled = iso.created()
                .map(created -> created.plus(observed.properties().imageCoolDown()))
                .filter(observed.now()::isBefore);
        if (cooled.isPresent()) {
            plan.requeueAfter(Duration.between(observed.now(), cooled.get()));
            return Optional.of(HostPhase.NEW.waitingFor("the new ISO of %s to stay unchanged until %s"
                    .formatted(Metadata.describe(infraEnv), cooled.get())));
        }
        if (!TAKES_IMAGE.contains(host.state())) {
            // Ironic drops the ISO that it has cached only when it deprovisions the host.
            plan.host().clear("image");
            HostPhase step = host.state().matches("(de)?provision(ing|ed)") ? HostPhase.DEPROVISIONING : HostPhase.NEW;
            return Optional.of(step.waitingFor("metal3 to make it available"));
        }
        plan.host().replace("image", Map.of("url", iso.url(), "format", "live-iso"));
        plan.host().switchOn("online");
        return Optional.empty();
    }
}
