package io.hostplane.controlplane.pod;

import io.fabric8.kubernetes.api.model.Container;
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
import io.hostplane.controlplane.component.Scheduler;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.hostplane.controlplane.runtime.ControlPlaneDeployer;
import io.hostplane.controlplane.runtime.EtcdStorage;
import io.hostplane.controlplane.secret.IssuedLeaves;
import io.hostplane.controlplane.spec.EtcdChoice;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.support.network.EgressPolicy;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs one control plane as pods, and reports on them. It serves one reconciliation. */
final class PodDeployer implements ControlPlaneDeployer {

    private final HostedControlPlane controlPlane;
    private final String namespace;
    private final Applier applier;
    private final Surroundings surroundings;
    private final Diagnosis diagnosis;
    private final GuestWatch watch;
    private final PodEtcd etcd;

    /** Empty if the reconciliation has not reserved addresses, because the cluster is paused or a setting is refused. */
    private Optional<PodRollout> rollout = Optional.empty();

    /** The condition {@code AllowedRangesEnforced}. It stays as last reported until the network policies are applied again. */
    private Optional<Verdict> enforcement;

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
                (member, generation) -> rollout.orElseThrow().survivor(member, generation));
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
    public boolean tryOut(List<Settings> onTheWay, Settings target) {
        List<PodSettings> etcdSteps = onTheWay.stream().map(this::podSettings).toList();
        PodSettings release = podSettings(target);
        Optional<PodTemplateSpec> model = rollout.flatMap(it -> it.template(Scheduler.NAME));
        if (model.isEmpty()) {
            return false;
        }
        applier.createOrUpdate(SidePods.trial(model.get(), etcdSteps, release));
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
    public Reservation place(Settings settings, Optional<Endpoint> earlier) {
        PodSettings pods = podSettings(settings);
        applyEgressPolicy();
        NetworkPolicies.of(pods, surroundings.ourNamespace()).forEach(applier::createOrUpdate);
        enforcement = pods.apiServer().enforcement();
        Publisher publisher = new Publisher(applier, diagnosis, surroundings);
        Publisher.Published apiServer = publisher.publish(pods.apiServer(), earlier);
        settings.configuration().dnsName().ifPresent(name -> publisher.publishAlias(apiServer, name));
        Optional<Publisher.Published> tunnel =
                pods.tunnel().map(publication -> publisher.publish(publication, Optional.empty()));
        rollout = Optional.of(new PodRollout(applier, surroundings, etcd, settings, pods, apiServer, tunnel));
        return rollout.get();
    }

    @Override
    public void reload(List<IssuedLeaves.Issued> certificates) {
        Components.standalone()
                .map(ComponentDefinition::name)
                .filter(component -> !hasApplied(component))
                .flatMap(component -> workload(component).stream())
                .forEach(new RenewalRoll(applier, certificates)::rollIfOutdated);
        if (!hasApplied(Component.ETCD)) {
            workload(Component.ETCD).flatMap(Workload::nextToRestart).ifPresent(applier::delete);
        }
    }

    @Override
    public Optional<List<ComponentStatus>> observe() {
        Optional<Publisher.Published> unreachable = rollout.flatMap(PodRollout::unreachable);
        return watch.confirm(status(Component.API_SERVER), rollout.flatMap(PodRollout::probeTarget))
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
        // The HostedControlPlane owns none of the objects, so they stay until the cluster's namespace is deleted.
        watch.end();
    }

    @Override
    public void destroy() {
        watch.end();
        // The cluster's keys in an external etcd are erased afterwards, and the egress policy says which addresses that
        // etcd may have.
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

    private boolean hasApplied(String component) {
        return rollout.isPresent() && rollout.get().hasApplied(component);
    }

    private ComponentStatus status(String component) {
        return workload(component)
                .map(workload -> new ComponentStatus(
                        component,
                        workload.isServing(),
                        hasApplied(component)
                                && (isSeeding(component) ? EtcdSeeding.isDone(workload) : workload.isSettled()),
                        workload.isSettled()
                                ? Optional.empty()
                                : diagnosis.of(
                                        workload, component.equals(Component.ETCD) ? etcd.claimsInUse() : List.of())))
                .orElse(new ComponentStatus(component, false, false, Optional.empty()));
    }

    private boolean isSeeding(String component) {
        return rollout.isPresent() && rollout.get().isSeeding(component);
    }

    /**
     * The release that the cluster has run, and the images of its workloads. They stay allowed, because each was allowed when
     * it was applied.
     */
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
