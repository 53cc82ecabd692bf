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
import io.hostplane.common.PkiProperties;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.controller.SpecOrAnnotations;
import io.hostplane.common.management.ManagementSettingsCache;
import io.hostplane.common.plan.Planner;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.reconcile.StepReconciler;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.shard.Sharded;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.StatusWriter;
import io.hostplane.common.status.Verdict;
import io.hostplane.pki.Pki;
import io.hostplane.support.workload.IgnitionServerRequest;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;

/** Runs an OpenShift cluster's ignition server while there is an {@link IgnitionServerRequest} for it, and reports on it. */
@Component
@Sharded
@ConditionalOnBooleanProperty(name = "hostplane.openshift.enabled", matchIfMissing = true)
@ControllerConfiguration(
        name = Shards.IGNITION_SERVER_CONTROLLER,
        generationAwareEventProcessing = false,
        informer = @Informer(onUpdateFilter = SpecOrAnnotations.class))
final class IgnitionServerReconciler extends StepReconciler<HostedControlPlane> implements Planner<HostedControlPlane> {
    private final StatusWriter statusWriter;
    private final ApiDiscovery discovery;
    private final Certificates certificates;
    private final ManagementSettingsCache management;

    /** The optional kinds as of the controller's start, so that they agree with its event sources. */
    private volatile Set<Class<? extends HasMetadata>> served = Set.of();

    IgnitionServerReconciler(
            StatusWriter statusWriter,
            ApiDiscovery discovery,
            Pki pki,
            PkiProperties lifetimes,
            ManagementSettingsCache management,
            Clock clock) {
        super(clock);
        this.management = management;
        this.statusWriter = statusWriter;
        this.discovery = discovery;
        this.certificates = new Certificates(pki, lifetimes.certificateLifetime());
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

    /** A Kubernetes cluster's condition has the same field manager, so even an empty status from here would remove it. */
    @Override
    protected boolean manages(Context<HostedControlPlane> context) {
        HostedControlPlane controlPlane = context.getPrimaryResource();
        return controlPlane.getSpec() != null
                && Flavour.ofImage(controlPlane.getSpec().releaseImage()) == Flavour.OPENSHIFT
                && !controlPlane.isMarkedForDeletion();
    }

    @Override
    protected List<Step> steps(Reconciliation<HostedControlPlane> reconciliation) {
        HostedControlPlane controlPlane = reconciliation.resource();
        ResourceID id = new ResourceID(
                IgnitionServerRequest.CONFIG_MAP, controlPlane.getMetadata().getNamespace());
        ConfigMap request = ReferencedObjects.read(reconciliation.context(), ConfigMap.class, Set.of(id))
                .get(id);
        if (request == null) {
            // The release's own operator runs the server, under the same object names. So only our condition is
            // removed.
            return List.of(Step.status(() -> writeStatus(reconciliation, List.of())));
        }
        reconciliation.obeyPause(controlPlane.getSpec().pausedUntil());
        if (reconciliation.isPaused()) {
            return List.of();
        }
        Problems problems = reconciliation.problems();
        Optional<ServerReconciliation> server = problems.attempt(() -> new ServerReconciliation(
                reconciliation,
                new IgnitionServerInputs(controlPlane, IgnitionServerRequest.read(request)),
                certificates,
                served,
                management.get()));
        List<Step> steps =
                new ArrayList<>(server.map(ServerReconciliation::steps).orElse(List.of()));
        steps.add(Step.status(() -> writeStatus(
                reconciliation,
                List.of(problems.combined()
                        .map(problem -> Verdict.bad(ConditionTypes.IGNITION_SERVING, false, problem))
                        .orElseGet(() -> server.orElseThrow().verdict())))));
        steps.add(Step.dryRunReport(draft -> {
            draft.report(controlPlane, problems.combined().stream().toList());
            problems.throwIfUnexpected();
        }));
        return steps;
    }

    private void writeStatus(Reconciliation<HostedControlPlane> reconciliation, List<Verdict> verdicts) {
        statusWriter.writePart(reconciliation.context(), verdicts, Set.of(), Map.of());
    }
}
