package io.hostplane.controlplane.pod;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.hostplane.common.apply.Applier;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.runtime.ControlPlaneDeployer;
import io.hostplane.controlplane.secret.ControlPlaneSecrets;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Applies the workloads of a control plane whose addresses are published, in the order of their dependencies. It serves one reconciliation. */
final class PodRollout implements ControlPlaneDeployer.Reservation {
    private final Applier applier;
    private final Surroundings surroundings;
    private final PodEtcd etcd;
    private final Settings settings;
    private final PodPlacement placement;
    private final Publisher.Published apiServer;
    private final Optional<Publisher.Published> tunnel;

    // These record how far run() has come, because the status must be right even if it throws halfway.
    private final Map<String, PodTemplateSpec> templates = new HashMap<>();
    private final Set<String> applied = new HashSet<>();
    private Optional<GuestProber.Target> probeTarget = Optional.empty();

    /** Throws a {@code Problem} while an address is pending. */
    PodRollout(
            Applier applier,
            Surroundings surroundings,
            PodEtcd etcd,
            Settings settings,
            PodSettings pods,
            Publisher.Published apiServer,
            Optional<Publisher.Published> tunnel) {
        this.applier = applier;
        this.surroundings = surroundings;
        this.etcd = etcd;
        this.settings = settings;
        this.placement =
                new PodPlacement(pods, apiServer.requireAddress(), tunnel.map(Publisher.Published::requireAddress));
        this.apiServer = apiServer;
        this.tunnel = tunnel;
    }

    @Override
    public PodPlacement placement() {
        return placement;
    }

    @Override
    public boolean run(List<Component> components, ControlPlaneSecrets secrets) {
        PodSettings pods = placement.settings();
        WorkloadObjects workloads = new WorkloadObjects(new PodTemplates(
                pods,
                new Scheduling(pods, surroundings.properties().spread()),
                secrets,
                applier.marks(),
                surroundings.assignsUsers()));
        // All objects are built first, so that a wrong setting is reported before any pod is touched.
        Map<Component, List<HasMetadata>> objects = new LinkedHashMap<>();
        components.forEach(component -> objects.put(component, workloads.of(component)));
        components.forEach(component ->
                templates.put(component.name(), workloads.templates().of(component)));
        probeTarget = Optional.of(
                new GuestProber.Target(secrets.access(placement.addresses().internal()), serviceTarget()));

        if (settings.datastore().isManaged()) {
            applier.createOrUpdate(EtcdObjects.state(settings.namespace(), etcd.hasHadData()));
        }
        boolean dryRun = applier.draft().isPresent();
        objects.forEach((component, desired) -> {
            if (dryRun || isDue(component)) {
                desired.forEach(this::apply);
                applied.add(component.name());
            }
        });
        if (dryRun) {
            return true;
        }
        workload(Component.ETCD).flatMap(Workload::nextToRestart).ifPresent(applier::delete);
        return applied.size() == components.size()
                && applied.stream()
                        .allMatch(name ->
                                workload(name).filter(Workload::isCurrent).isPresent());
    }

    boolean hasApplied(String component) {
        return applied.contains(component);
    }

    boolean isSeeding(String component) {
        return component.equals(Component.ETCD) && settings.target().seed().isPresent();
    }

    Optional<PodTemplateSpec> template(String component) {
        return Optional.ofNullable(templates.get(component));
    }

    Deployment survivor(String member, int generation) {
        return SidePods.survivor(template(Component.ETCD).orElseThrow(), placement.settings(), member, generation);
    }

    Optional<GuestProber.Target> probeTarget() {
        return probeTarget;
    }

    /** The first published address that clients cannot use yet. */
    Optional<Publisher.Published> unreachable() {
        return Stream.concat(Stream.of(apiServer), tunnel.stream())
                .filter(published -> !published.isReachable())
                .findFirst();
    }

    private void apply(HasMetadata object) {
        Refusals.explained(
                () -> applier.createOrUpdate(object),
                "Correct what it follows from: the cluster's labels, nodeSelector, tolerations, etcd storage, annotations or hostplane.io/components.");
    }

    private ServiceTarget serviceTarget() {
        return ServiceTarget.of(
                placement.settings(),
                apiServer,
                workload(Component.API_SERVER).map(Workload::readyPods).orElse(List.of()),
                settings.networks().services().get(0).family());
    }

    /**
     * A component starts and changes only after its dependencies, and etcd stops only after the API server. So nothing crashes on a
     * start or hangs on a stop, and upgrades go in order.
     */
    private boolean isDue(Component component) {
        RolloutTarget target = settings.target();
        boolean runs = Component.runs(component.name(), target);
        if (!component.name().equals(Component.ETCD)) {
            return !runs || component.after().stream().allMatch(this::isUpToDate);
        }
        return (runs || workload(Component.API_SERVER).map(Workload::isStopped).orElse(true))
                && etcd.makeWayFor(target.generation());
    }

    private boolean isUpToDate(String component) {
        return hasApplied(component)
                && workload(component)
                        .filter(it -> it.isServing() && it.isCurrent())
                        .isPresent();
    }

    private Optional<Workload> workload(String component) {
        return Workload.find(applier, settings.namespace(), component);
    }
}
