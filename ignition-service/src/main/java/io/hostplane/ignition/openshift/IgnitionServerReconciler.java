package io.hostplane.ignition.openshift;

import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Shards;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.Flavour;
import io.hostplane.api.value.Pause;
import io.hostplane.common.PkiProperties;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.controller.SpecOrAnnotations;
import io.hostplane.common.management.ManagementSettingsCache;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.plan.Planner;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.shard.HandOver;
import io.hostplane.common.shard.Sharded;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.StatusWriter;
import io.hostplane.common.status.Verdict;
import io.hostplane.pki.Pki;
import io.hostplane.support.workload.IgnitionServerRequest;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;

/** Keeps an OpenShift cluster's ignition server while there is an {@link IgnitionServerRequest} for it, and reports on it. */
@Component
@Sharded
@ConditionalOnBooleanProperty(name = "hostplane.openshift.enabled", matchIfMissing = true)
@ControllerConfiguration(
        name = Shards.IGNITION_SERVER_CONTROLLER,
        generationAwareEventProcessing = false,
        informer = @Informer(onUpdateFilter = SpecOrAnnotations.class))
final class IgnitionServerReconciler implements Reconciler<HostedControlPlane>, Planner<HostedControlPlane> {
    /** For what no watch of ours reports, such as a node port that has become free. */
    private static final Duration RECHECK = Duration.ofSeconds(10);

    private final StatusWriter statusWriter;
    private final ApiDiscovery discovery;
    private final Certificates certificates;
    private final ManagementSettingsCache management;
    private final Clock clock;

    /** The optional kinds as of the controller's start, so that they agree with its event sources. */
    private volatile Set<Class<? extends HasMetadata>> served = Set.of();

    IgnitionServerReconciler(
            StatusWriter statusWriter,
            ApiDiscovery discovery,
            Pki pki,
            PkiProperties lifetimes,
            ManagementSettingsCache management,
            Clock clock) {
        this.management = management;
        this.statusWriter = statusWriter;
        this.discovery = discovery;
        this.certificates = new Certificates(pki, lifetimes.certificateLifetime());
        this.clock = clock;
    }

    @Override
    public List<EventSource<?, HostedControlPlane>> prepareEventSources(
            EventSourceContext<HostedControlPlane> context) {
        served = Stream.<Class<? extends HasMetadata>>of(Route.class, PodMonitor.class)
                .filter(discovery::serves)
                .collect(toSet());
        List<Class<? extends HasMetadata>> kinds = new ArrayList<>(List.of(
                Service.class,
                Secret.class,
                ConfigMap.class,
                ServiceAccount.class,
                Role.class,
                RoleBinding.class,
                Deployment.class));
        kinds.addAll(served);
        return List.of(
                new OwnedObjects<>(context, kinds),
                management.eventSource(context),
                new ReferencedObjects<>(context, Secret.class),
                new ReferencedObjects<>(context, ConfigMap.class));
    }

    @Override
    public UpdateControl<HostedControlPlane> reconcile(
            HostedControlPlane controlPlane, Context<HostedControlPlane> context) {
        UpdateControl<HostedControlPlane> control = UpdateControl.noUpdate();
        // A Kubernetes cluster's condition has the same field manager, so even an empty report would remove it.
        if (controlPlane.getSpec() == null
                || Flavour.ofImage(controlPlane.getSpec().releaseImage()) != Flavour.OPENSHIFT
                || controlPlane.isMarkedForDeletion()
                || !HandOver.isOurs(context)) {
            return control;
        }
        Instant now = clock.instant();
        return pass(context, now)
                .map(next -> control.rescheduleAfter(Duration.between(now, next)))
                .orElse(control);
    }

    @Override
    public void plan(Context<HostedControlPlane> context, Draft draft) {
        reconcile(context.getPrimaryResource(), context);
    }

    /** Returns when the next is due, unless only an event need bring one. */
    private Optional<Instant> pass(Context<HostedControlPlane> context, Instant now) {
        HostedControlPlane controlPlane = context.getPrimaryResource();
        ResourceID id = new ResourceID(
                IgnitionServerRequest.CONFIG_MAP, controlPlane.getMetadata().getNamespace());
        ConfigMap order =
                ReferencedObjects.read(context, ConfigMap.class, Set.of(id)).get(id);
        if (order == null) {
            // The job is the payload's, and so are the objects: it keeps them under the same names.
            report(context, List.of());
            return Optional.empty();
        }
        Pause pause = Pause.of(controlPlane.getSpec().pausedUntil());
        if (pause.holdsAt(now)) {
            return pause.end();
        }

        Problems problems = new Problems();
        Optional<ServerReconciliation.Outcome> outcome = problems.attempt(() -> new ServerReconciliation(
                        context,
                        new IgnitionServerInputs(controlPlane, IgnitionServerRequest.read(order)),
                        certificates,
                        served,
                        management.get(),
                        problems)
                .run(now));
        report(
                context,
                List.of(problems.combined()
                        .map(problem -> Verdict.bad(ConditionTypes.IGNITION_SERVING, false, problem))
                        .orElseGet(() -> outcome.orElseThrow().verdict())));
        problems.throwIfUnexpected();
        return problems.isEmpty()
                ? outcome.flatMap(ServerReconciliation.Outcome::renewAt)
                : Optional.of(now.plus(RECHECK));
    }

    private void report(Context<HostedControlPlane> context, List<Verdict> verdicts) {
        Draft.of(context)
                .ifPresentOrElse(
                        draft -> draft.report(
                                context.getPrimaryResource(),
                                verdicts.stream()
                                        .filter(it -> it.tone() == Verdict.Tone.BAD)
                                        .map(it -> new Problem(it.reason(), it.message()))
                                        .toList()),
                        () -> statusWriter.writePart(context, verdicts, Set.of(), Map.of()));
    }
}
