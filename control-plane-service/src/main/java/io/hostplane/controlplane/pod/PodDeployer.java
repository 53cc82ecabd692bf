package io.hostplane.controlplane.pod;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.status.Verdict;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.ComponentDefinition;
import io.hostplane.controlplane.component.Components;
import io.hostplane.controlplane.component.Placement;
import io.hostplane.controlplane.component.Scheduler;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.hostplane.controlplane.runtime.ControlPlaneDeployer;
import io.hostplane.controlplane.runtime.EtcdStorage;
import io.hostplane.controlplane.secret.ControlPlaneSecrets;
import io.hostplane.controlplane.secret.IssuedLeaves;
import io.hostplane.controlplane.spec.EtcdChoice;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.support.network.EgressPolicy;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Orders the requests of one pass for one control plane's pods. */
final class PodDeployer implements ControlPlaneDeployer {
    private record Placed(
            PodPlacement placement, Publisher.Published apiServer, Optional<Publisher.Published> tunnel) {}

    private final HostedControlPlane controlPlane;
    private final String namespace;
    private final Applier applier;
    private final Surroundings surroundings;
    private final Diagnosis diagnosis;
    private final GuestWatch watch;
    private final PodEtcd etcd;

    // What the earlier steps of the pass came to.
    private @Nullable Placed placed;
    private GuestProber.@Nullable Target probeTarget;
    private Optional<Verdict> enforcement;
    private final Set<String> applied = new HashSet<>();
    private final Map<String, PodTemplateSpec> templates = new HashMap<>();

    PodDeployer(
            HostedControlPlane controlPlane,
            Applier applier,
            Surroundings surroundings,
            Diagnosis diagnosis,
            GuestWatch watch) {
        this.controlPlane = controlPlane;
        this.namespace = controlPlane.getMetadata().getNamespace();
        this.applier = applier;
        this.surroundings = surroundings;
        this.diagnosis = diagnosis;
        this.watch = watch;
        this.enforcement = Condition.find(controlPlane.status().conditions(), ConditionTypes.ALLOWED_RANGES_ENFORCED)
                .map(last -> Verdict.repeating(last, Verdict.Tone.NEUTRAL));
        this.etcd = new PodEtcd(
                controlPlane,
                applier,
                diagnosis,
                (member, generation) -> SidePods.survivor(
                        requireNonNull(templates.get(Component.ETCD)),
                        requireNonNull(placed).placement().settings(),
                        member,
                        generation));
    }

    @Override
    public EtcdStorage etcd() {
        return etcd;
    }

    @Override
    public Set<String> appliedFields() {
        return controlPlane.getSpec() == null ? Set.of() : PodSettings.appliedFields(controlPlane.getSpec());
    }

    @Override
    public boolean runsContainers() {
        return true;
    }

    @Override
    public Optional<List<EtcdChoice>> etcdPath(Settings present, String release) {
        return podSettings(present).images().etcdPath(release);
    }

    @Override
    public boolean tryOut(List<Settings> steps) {
        List<PodSettings> pods = steps.stream().map(this::podSettings).toList();
        PodTemplateSpec model = templates.get(Scheduler.NAME);
        if (model == null) {
            return false;
        }
        applier.createOrUpdate(SidePods.trial(model, pods));
        Workload trial = workload(SidePods.TRIAL).orElseThrow();
        if (trial.isCurrent() && !SidePods.hasPassed(trial)) {
            diagnosis.of(trial, List.of()).ifPresent(problem -> {
                throw problem;
            });
        }
        return SidePods.hasPassed(trial);
    }

    @Override
    public boolean isDraining(String component) {
        return workload(component).stream().flatMap(it -> it.leaving().stream()).anyMatch(Pod::isMarkedForDeletion);
    }

    @Override
    public void ensureIsolated() {
        if (controlPlane.getSpec() != null
                && workload(Component.ETCD)
                        .or(() -> workload(Component.API_SERVER))
                        .isPresent()) {
            applyEgressPolicy();
        }
    }

    @Override
    public Placement place(Settings settings, Optional<Endpoint> earlier) {
        PodSettings pods = podSettings(settings);
        applyEgressPolicy();
        NetworkPolicies.of(pods, surroundings.ourNamespace()).forEach(applier::createOrUpdate);
        enforcement = pods.apiServer().enforcement();
        Publisher publisher = new Publisher(applier, diagnosis, surroundings);
        Publisher.Published apiServer = publisher.publish(pods.apiServer(), earlier);
        settings.configuration().dnsName().ifPresent(name -> publisher.publishAlias(apiServer, name));
        Optional<Publisher.Published> tunnel =
                pods.tunnel().map(publication -> publisher.publish(publication, Optional.empty()));
        placed = new Placed(
                new PodPlacement(pods, apiServer.requireAddress(), tunnel.map(Publisher.Published::requireAddress)),
                apiServer,
                tunnel);
        return placed.placement();
    }

    @Override
    public boolean run(Settings settings, List<Component> components, ControlPlaneSecrets secrets) {
        Placed place = requireNonNull(placed);
        PodSettings pods = place.placement().settings();
        WorkloadObjects workloads = new WorkloadObjects(new PodTemplates(
                pods,
                new Scheduling(pods, surroundings.properties().spread()),
                secrets,
                applier.marks(),
                surroundings.assignsUsers()));
        // All are described first, so that a wrong setting is reported before any pod is touched.
        Map<Component, List<HasMetadata>> objects = new LinkedHashMap<>();
        components.forEach(component -> objects.put(component, workloads.of(component)));
        components.forEach(component ->
                templates.put(component.name(), workloads.templates().of(component)));
        probeTarget = probeTarget(place, settings, secrets);
        if (etcd.isManaged()) {
            applier.createOrUpdate(EtcdObjects.state(namespace, etcd.hasHadData()));
        }
        objects.forEach((component, desired) -> {
            if (applier.draft().isPresent() || isDue(component, settings.target())) {
                desired.forEach(
                        object -> Refusals.explained(
                                () -> applier.createOrUpdate(object),
                                "Correct what it follows from: the cluster's labels, nodeSelector, tolerations, etcd storage, annotations or hostplane.io/components."));
                applied.add(component.name());
            }
        });
        if (applier.draft().isPresent()) {
            return true;
        }
        workload(Component.ETCD).flatMap(Workload::nextToRestart).ifPresent(applier::delete);
        return applied.size() == components.size()
                && applied.stream()
                        .allMatch(name ->
                                workload(name).filter(Workload::isCurrent).isPresent());
    }

    @Override
    public void reload(List<IssuedLeaves.Issued> certificates) {
        Components.standalone()
                .map(ComponentDefinition::name)
                .filter(component -> !applied.contains(component))
                .flatMap(component -> workload(component).stream())
                .forEach(new RenewalRoll(applier, certificates)::rollIfOutdated);
        if (!applied.contains(Component.ETCD)) {
            workload(Component.ETCD).flatMap(Workload::nextToRestart).ifPresent(applier::delete);
        }
    }

    @Override
    public Optional<List<ComponentStatus>> observe() {
        Optional<Publisher.Published> unreachable = Stream.ofNullable(placed)
                .flatMap(place -> Stream.concat(Stream.of(place.apiServer()), place.tunnel().stream()))
                .filter(published -> !published.isReachable())
                .findFirst();
        return watch.confirm(status(Component.API_SERVER), Optional.ofNullable(probeTarget))
                .map(apiServer -> unreachable.isEmpty()
                        ? apiServer
                        : new ComponentStatus(
                                apiServer.name(),
                                apiServer.serving(),
                                false,
                                apiServer.failure().or(unreachable.get()::pending)))
                .map(apiServer -> Components.enabledIn(controlPlane).stream()
                        .map(name -> name.equals(Component.API_SERVER) ? apiServer : status(name))
                        .toList());
    }

    @Override
    public List<Verdict> conditions() {
        return Stream.concat(enforcement.stream(), workload(Component.ETCD).flatMap(EtcdSpread::of).stream())
                .toList();
    }

    @Override
    public void release(ResourceID cluster) {
        // Nothing is owned by the HostedControlPlane, so all stays, and goes with the cluster's namespace.
        watch.end();
    }

    @Override
    public void destroy() {
        watch.end();
        // An unmanaged etcd's keys are erased afterwards, and the policy says where it may be.
        if (!etcd.isManaged()) {
            egressPolicy().ifPresent(applier::retain);
        }
        applier.prune();
        etcd.allClaims().forEach(applier::delete);
    }

    @Override
    public boolean hasStopped() {
        return applier.owned(Pod.class, namespace).isEmpty();
    }

    @Override
    public Optional<NetworkPolicy> egressPolicy() {
        return applier.cached(NetworkPolicy.class, namespace, EgressPolicy.NAME);
    }

    private PodSettings podSettings(Settings settings) {
        return PodSettings.of(controlPlane, settings, surroundings.properties(), runningImages());
    }

    private void applyEgressPolicy() {
        applier.createOrUpdate(NetworkPolicies.egress(controlPlane).of(surroundings.destinations(), egressPolicy()));
    }

    private GuestProber.Target probeTarget(Placed place, Settings settings, ControlPlaneSecrets secrets) {
        return new GuestProber.Target(
                secrets.access(place.placement().addresses().internal()),
                ServiceTarget.of(
                        place.placement().settings(),
                        place.apiServer(),
                        workload(Component.API_SERVER).map(Workload::readyPods).orElse(List.of()),
                        settings.networks().services().get(0).family()));
    }

    /**
     * What depends on a component starts, and changes, only after it, and stops before it. So nothing crashes on a start or
     * hangs on a stop, and upgrades go in order.
     */
    private boolean isDue(Component component, RolloutTarget target) {
        boolean isEtcd = component.name().equals(Component.ETCD);
        if (Component.runs(component.name(), target)) {
            return isEtcd
                    ? etcd.makeWayFor(target.generation())
                    : component.after().stream().allMatch(this::isUpToDate);
        }
        return !isEtcd
                || (workload(Component.API_SERVER).map(Workload::isStopped).orElse(true)
                        && etcd.makeWayFor(target.generation()));
    }

    private boolean isUpToDate(String component) {
        return applied.contains(component)
                && workload(component)
                        .filter(it -> it.isServing() && it.isCurrent())
                        .isPresent();
    }

    private ComponentStatus status(String component) {
        return workload(component)
                .map(workload -> new ComponentStatus(
                        component,
                        workload.isServing(),
                        applied.contains(component)
                                && (isSeeding(component) ? EtcdSeeding.isDone(workload) : workload.isSettled()),
                        workload.isSettled()
                                ? Optional.empty()
                                : diagnosis.of(
                                        workload, component.equals(Component.ETCD) ? etcd.claimsInUse() : List.of())))
                .orElse(new ComponentStatus(component, false, false, Optional.empty()));
    }

    private boolean isSeeding(String component) {
        return component.equals(Component.ETCD)
                && placed != null
                && placed.placement().settings().target().seed().isPresent();
    }

    /** The release that the cluster has run, and the images of its workloads. Each was allowed when it was applied. */
    private Set<String> runningImages() {
        Stream<PodTemplateSpec> described = Stream.concat(
                applier.owned(Deployment.class, namespace).stream()
                        .map(it -> it.getSpec().getTemplate()),
                applier.owned(StatefulSet.class, namespace).stream()
                        .map(it -> it.getSpec().getTemplate()));
        return Stream.concat(
                        Stream.ofNullable(controlPlane.status().releaseImage()),
                        described
                                .flatMap(template -> template.getSpec().getContainers().stream())
                                .map(Container::getImage))
                .collect(Collectors.toSet());
    }

    private Optional<Workload> workload(String component) {
        return Workload.find(applier, namespace, component);
    }
}
