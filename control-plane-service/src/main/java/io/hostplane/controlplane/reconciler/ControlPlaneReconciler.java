package io.hostplane.controlplane.reconciler;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.Shards;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.Flavour;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.api.value.Pause;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.client.UnreadableResources;
import io.hostplane.common.controller.SpecOrAnnotations;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.plan.Planner;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.shard.HandOver;
import io.hostplane.common.shard.Sharded;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.StatusWriter;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.Components;
import io.hostplane.controlplane.component.Placement;
import io.hostplane.controlplane.configuration.GuestConfiguration;
import io.hostplane.controlplane.configuration.Provided;
import io.hostplane.controlplane.hardening.Hardening;
import io.hostplane.controlplane.hardening.HardeningReport;
import io.hostplane.controlplane.operation.OperationStore;
import io.hostplane.controlplane.operation.Operations;
import io.hostplane.controlplane.operation.handler.OperationsReport;
import io.hostplane.controlplane.operation.handler.RolledOut;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.hostplane.controlplane.runtime.ControlPlaneDeployer;
import io.hostplane.controlplane.runtime.ControlPlaneRuntime;
import io.hostplane.controlplane.runtime.HostedClusters;
import io.hostplane.controlplane.secret.ControlPlaneSecrets;
import io.hostplane.controlplane.secret.IssuedLeaves;
import io.hostplane.controlplane.secret.SafeguardStore;
import io.hostplane.controlplane.secret.SecretReconciler;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Pki;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.reconciler.Cleaner;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.DeleteControl;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.filter.GenericFilter;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Orders the steps of one pass: settings, addresses, Secrets, components, operations, status. */
@org.springframework.stereotype.Component
@Sharded
@ControllerConfiguration(
        name = Shards.CONTROL_PLANE_CONTROLLER,
        finalizerName = Metadata.CONTROL_PLANE_FINALIZER,
        generationAwareEventProcessing = false,
        informer =
                @Informer(
                        onUpdateFilter = SpecOrAnnotations.class,
                        genericFilter = ControlPlaneReconciler.KubernetesFlavour.class))
final class ControlPlaneReconciler
        implements Reconciler<HostedControlPlane>, Cleaner<HostedControlPlane>, Planner<HostedControlPlane> {
    /** For what no watch reports, such as a version being installed, or the Event that says why a pod is stuck. */
    private static final Duration RECHECK = Duration.ofSeconds(3);

    /** Timers stand still while a machine sleeps, and certificates age. */
    private static final Duration LONGEST_REST = Duration.ofHours(1);

    private final ControlPlaneRuntime runtime;
    private final Operations operations;
    private final Hardening hardening;
    private final StatusWriter statusWriter;
    private final Pki pki;
    private final Clock clock;

    ControlPlaneReconciler(
            ControlPlaneRuntime runtime,
            Operations operations,
            Hardening hardening,
            StatusWriter statusWriter,
            Pki pki,
            Clock clock) {
        this.operations = operations;
        this.hardening = hardening;
        this.runtime = runtime;
        this.statusWriter = statusWriter;
        this.pki = pki;
        this.clock = clock;
    }

    @Override
    public List<EventSource<?, HostedControlPlane>> prepareEventSources(
            EventSourceContext<HostedControlPlane> context) {
        List<Class<? extends HasMetadata>> kinds = new ArrayList<>(List.of(Secret.class, ConfigMap.class));
        kinds.addAll(runtime.kinds());
        List<EventSource<?, HostedControlPlane>> sources = new ArrayList<>(List.of(
                new OwnedObjects<>(context, kinds),
                new ReferencedObjects<>(context, Secret.class),
                new ReferencedObjects<>(context, ConfigMap.class),
                operations.newEventSource(),
                hardening.newEventSource(context),
                runtime.monitor(context)));
        sources.addAll(runtime.eventSources(context));
        return sources;
    }

    @Override
    public UpdateControl<HostedControlPlane> reconcile(
            HostedControlPlane controlPlane, Context<HostedControlPlane> context) {
        if (!HandOver.isOurs(context)) {
            return UpdateControl.noUpdate();
        }
        Applier applier = applier(context);
        ControlPlaneDeployer site = runtime.deployer(context, applier);
        Problems problems = new Problems();
        Instant now = clock.instant();
        Pause pause = Pause.of(
                controlPlane.getSpec() == null ? null : controlPlane.getSpec().pausedUntil());
        boolean paused = pause.holdsAt(now);
        Optional<OperationStore> store = problems.attempt(() -> open(context, applier, site));
        store.filter(unused -> !paused).ifPresent(OperationStore::storeIfNew);
        Optional<Rollout> rollout =
                store.flatMap(it -> problems.attempt(() -> checkedSettings(context, it, it.rolloutTarget()))
                        .filter(unused -> !paused)
                        .flatMap(settings -> problems.attempt(() -> rollOut(settings, context, applier, site, it))));
        if (!paused && rollout.isEmpty()) {
            problems.run(site::ensureIsolated);
        }
        List<ComponentStatus> observed =
                problems.attempt(site::observe).orElse(Optional.of(List.of())).orElse(null);
        if (observed == null) {
            problems.throwIfUnexpected();
            return UpdateControl.<HostedControlPlane>noUpdate().rescheduleAfter(RECHECK);
        }
        List<ComponentStatus> components = paused
                ? observed
                : problems.attempt(() -> hardening.keepAdmin(context, applier, observed))
                        .orElse(observed);
        Optional<Instant> certificatesExpire = store.filter(unused -> !paused)
                .flatMap(it -> new CertificateRenewal(controlPlane, applier, site, pki)
                        .keep(it, rollout, components, now, problems))
                // Those that a pass cannot renew matter most.
                .or(() -> new IssuedLeaves(
                                applier, pki, controlPlane.getMetadata().getNamespace())
                        .expiry(Components.certificates()));
        // No step may take components that could not be looked at for settled.
        Optional<RolledOut> rolledOut =
                rollout.filter(unused -> problems.isEmpty()).map(Rollout::forOperations);
        OperationsReport ofOperations = store.map(it -> paused
                        ? it.standStill()
                        : it.advance(rolledOut, components, stage -> settings(context, stage), problems))
                .orElseGet(() -> OperationsReport.asLastReported(controlPlane));
        HardeningReport ofHardening = hardening.advance(context, applier, rolledOut, components, ofOperations);
        rollout.filter(Rollout::complete).ifPresent(unused -> problems.run(applier::prune));

        ControlPlaneReport report = new ControlPlaneReport(
                controlPlane,
                paused,
                rollout,
                components,
                site.appliedFields(),
                ofOperations,
                ofHardening,
                certificatesExpire,
                problems,
                now);
        statusWriter.write(
                context,
                Stream.concat(report.verdicts().stream(), site.conditions().stream())
                        .toList(),
                report::status);
        MergePatch.keepAnnotations(
                context.getClient(), controlPlane, StatusAnnotations.of(controlPlane), report.annotations());
        problems.throwIfUnexpected();
        Optional<Instant> restUntil = paused
                ? Optional.of(pause.end().orElse(Instant.MAX)).filter(unused -> report.allServe())
                : report.finished().map(Rollout::renewAt);
        return UpdateControl.<HostedControlPlane>noUpdate()
                .rescheduleAfter(timeTo(Collections.min(List.of(
                        restUntil.orElse(now.plus(RECHECK)), ofOperations.nextReconcile(), ofHardening.nextPass()))));
    }

    @Override
    public void plan(Context<HostedControlPlane> context, Draft draft) {
        HostedControlPlane controlPlane = context.getPrimaryResource();
        if (Flavour.ofImage(controlPlane.getSpec().releaseImage()) != Flavour.KUBERNETES) {
            draft.note("The payload's own operator decides which of its components restart.");
            return;
        }
        Applier applier = applier(context);
        ControlPlaneDeployer site = runtime.deployer(context, applier);
        Problems problems = new Problems();
        problems.run(() -> {
            OperationStore store = open(context, applier, site);
            Settings settings = checkedSettings(context, store, store.finalTarget(stage -> settings(context, stage)));
            if (!Pause.of(controlPlane.getSpec().pausedUntil()).holdsAt(clock.instant())) {
                Rollout rollout = rollOut(settings, context, applier, site, store);
                applier.prune();
                store.asked(rollout.forOperations())
                        .forEach(operation -> draft.note("This starts %s, whose later steps and restarts are left out."
                                .formatted(operation.title())));
            }
        });
        draft.report(controlPlane, problems.all());
    }

    /** What it adopts is overwritten, and goes with the cluster. In a namespace that was handed over, that would be another's. */
    private static Applier applier(Context<HostedControlPlane> context) {
        HostedControlPlane controlPlane = context.getPrimaryResource();
        String namespace = controlPlane.getMetadata().getNamespace();
        Applier applier = new Applier(context);
        applier.adoptNothingIn(
                namespace,
                () -> HostedClusters.sharesNamespace(
                        context.getClient(), HostedClusters.keyOf(controlPlane), namespace));
        return applier;
    }

    private OperationStore open(Context<HostedControlPlane> context, Applier applier, ControlPlaneDeployer site) {
        UnreadableResources.requireReadable(context.getPrimaryResource());
        return operations.open(context, applier, site);
    }

    /** Writes nothing, so it is also done during a pause. */
    private static Settings checkedSettings(
            Context<HostedControlPlane> context, OperationStore store, RolloutTarget stage) {
        Settings settings = settings(context, stage);
        store.requireData();
        return settings;
    }

    private static Settings settings(Context<HostedControlPlane> context, RolloutTarget stage) {
        HostedControlPlane controlPlane = context.getPrimaryResource();
        return Settings.of(
                controlPlane,
                new Provided(
                        read(context, Secret.class, GuestConfiguration.secretNames(controlPlane)),
                        read(context, ConfigMap.class, GuestConfiguration.configMapNames(controlPlane))),
                stage,
                Components.ALL);
    }

    private static <T extends HasMetadata> Collection<T> read(
            Context<HostedControlPlane> context, Class<T> kind, Stream<String> names) {
        String namespace = context.getPrimaryResource().getMetadata().getNamespace();
        return ReferencedObjects.read(
                        context,
                        kind,
                        "configuration",
                        names.map(name -> new ResourceID(name, namespace)).collect(toSet()))
                .values();
    }

    private Rollout rollOut(
            Settings asked,
            Context<HostedControlPlane> context,
            Applier applier,
            ControlPlaneDeployer site,
            OperationStore store) {
        Settings settings = asked.with(new SafeguardStore(applier, context.getPrimaryResource())
                .forRollout(store.hasData(), asked.target(), clock.instant()));
        ControlPlaneDeployer.Reservation reservation = site.place(settings, store.earlierAddress());
        Placement placement = reservation.placement();
        // Described before any Secret is written: running programs reload some of their files.
        List<Component> components = Components.describe(settings, placement);
        ControlPlaneSecrets secrets = new SecretReconciler(context, applier, pki, settings, Components.certificates())
                .apply(
                        Components.certificates(settings, components),
                        placement.addresses(),
                        clock.instant(),
                        store.hasData());
        return new Rollout(
                settings,
                components,
                site.runsContainers(),
                placement.addresses(),
                secrets,
                reservation.run(components, secrets));
    }

    private Duration timeTo(Instant time) {
        Instant now = clock.instant();
        return time.isAfter(now.plus(LONGEST_REST))
                ? LONGEST_REST
                : Duration.between(now, Collections.max(List.of(time, now.plusMillis(1))));
    }

    @Override
    public DeleteControl cleanup(HostedControlPlane controlPlane, Context<HostedControlPlane> context) {
        if (!HandOver.isOurs(context)) {
            return DeleteControl.noFinalizerRemoval();
        }
        Applier applier = applier(context);
        ControlPlaneDeployer site = runtime.deployer(context, applier);
        Optional<ResourceID> staying =
                HostedClusters.of(controlPlane).filter(cluster -> HostedClusters.stays(context.getClient(), cluster));
        if (staying.isPresent()) {
            operations.close(context);
            site.release(staying.get());
            return DeleteControl.defaultDelete();
        }
        site.destroy();
        return operations.erase(context, applier, site)
                ? DeleteControl.defaultDelete()
                : DeleteControl.noFinalizerRemoval().rescheduleAfter(RECHECK);
    }

    /** An OpenShift release brings its own operator. One that we have begun on stays ours, to its deletion. */
    static final class KubernetesFlavour implements GenericFilter<HostedControlPlane> {
        @Override
        public boolean accept(HostedControlPlane controlPlane) {
            return controlPlane.hasFinalizer(Metadata.CONTROL_PLANE_FINALIZER)
                    || controlPlane.getSpec() == null
                    || KubernetesVersion.isKubernetesImage(
                            requireNonNullElse(controlPlane.getSpec().releaseImage(), ""));
        }
    }
}
