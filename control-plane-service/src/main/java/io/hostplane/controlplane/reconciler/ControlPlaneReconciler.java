package io.hostplane.controlplane.reconciler;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.controller.SpecOrAnnotations;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.StatusWriter;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.Placement;
import io.hostplane.controlplane.runtime.ControlPlaneRuntime;
import io.hostplane.controlplane.runtime.HostedClusters;
import io.hostplane.controlplane.runtime.Site;
import io.hostplane.controlplane.secret.ControlPlaneSecrets;
import io.hostplane.controlplane.secret.SecretKeeper;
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
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.filter.GenericFilter;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Orders the steps of one pass: settings, addresses, Secrets, components, status. */
@org.springframework.stereotype.Component
@ControllerConfiguration(
        name = "control-plane",
        finalizerName = Metadata.CONTROL_PLANE_FINALIZER,
        generationAwareEventProcessing = false,
        informer =
                @Informer(
                        onUpdateFilter = SpecOrAnnotations.class,
                        genericFilter = ControlPlaneReconciler.KubernetesFlavour.class))
final class ControlPlaneReconciler implements Reconciler<HostedControlPlane>, Cleaner<HostedControlPlane> {
    /** For what no watch reports, such as a version being installed, or the Event that says why a pod is stuck. */
    private static final Duration RECHECK = Duration.ofSeconds(3);

    /** Timers stand still while a machine sleeps, and certificates age. */
    private static final Duration LONGEST_REST = Duration.ofHours(1);

    private final ControlPlaneRuntime runtime;
    private final StatusWriter statusWriter;
    private final Pki pki;
    private final Clock clock;

    ControlPlaneReconciler(ControlPlaneRuntime runtime, StatusWriter statusWriter, Pki pki, Clock clock) {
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
        return List.of(
                new OwnedObjects<>(context, kinds),
                new ReferencedObjects<>(context, Secret.class),
                runtime.monitor(context));
    }

    @Override
    public UpdateControl<HostedControlPlane> reconcile(
            HostedControlPlane controlPlane, Context<HostedControlPlane> context) {
        Applier applier = new Applier(context);
        Site site = runtime.site(context, applier);
        Problems problems = new Problems();
        Optional<Rollout> rollout = problems.attempt(() -> rollOut(controlPlane, context, applier, site));
        Optional<ControlPlaneReport> report = problems.attempt(site::observe)
                .orElse(Optional.of(List.of()))
                .map(components ->
                        new ControlPlaneReport(controlPlane, rollout, components, site.appliedFields(), problems));
        report.ifPresent(it -> statusWriter.write(context, it.verdicts(), it::status));
        problems.throwIfUnexpected();
        return UpdateControl.<HostedControlPlane>noUpdate()
                .rescheduleAfter(report.flatMap(ControlPlaneReport::finished)
                        .map(this::timeToRenewal)
                        .orElse(RECHECK));
    }

    private Rollout rollOut(
            HostedControlPlane controlPlane, Context<HostedControlPlane> context, Applier applier, Site site) {
        Settings settings = Settings.of(controlPlane);
        Site.Data data = site.data();
        if (settings.externalEtcd().isEmpty()
                && (data == Site.Data.LOST || (data == Site.Data.NONE && controlPlane.hasRun()))) {
            throw new Problem(
                    Reasons.ETCD_DATA_LOST,
                    "etcd's data is missing from %s. An empty etcd is never started in its place: restore it from a backup, or delete the cluster."
                            .formatted(site.dataLocation()));
        }
        Placement placement = site.place(settings);
        ControlPlaneSecrets secrets = new SecretKeeper(context, applier, pki, settings)
                .keep(placement.addresses(), clock.instant(), data == Site.Data.PRESENT || controlPlane.hasRun());
        if (site.run(settings, Component.all(settings, placement), secrets)) {
            applier.prune();
        }
        return new Rollout(settings.version(), placement.addresses().published(), secrets.renewAt());
    }

    private Duration timeToRenewal(Rollout rollout) {
        Instant now = clock.instant();
        return rollout.renewAt().isAfter(now.plus(LONGEST_REST))
                ? LONGEST_REST
                : Duration.between(now, rollout.renewAt()).abs();
    }

    @Override
    public DeleteControl cleanup(HostedControlPlane controlPlane, Context<HostedControlPlane> context) {
        Site site = runtime.site(context, new Applier(context));
        HostedClusters.of(controlPlane)
                .filter(cluster -> HostedClusters.stays(context.getClient(), cluster))
                .ifPresentOrElse(site::release, site::destroy);
        return DeleteControl.defaultDelete();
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
