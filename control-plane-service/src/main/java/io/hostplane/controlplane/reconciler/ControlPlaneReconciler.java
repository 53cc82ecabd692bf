package io.hostplane.controlplane.reconciler;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.Shards;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.value.Flavour;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.controller.SpecOrAnnotations;
import io.hostplane.common.plan.Planner;
import io.hostplane.common.reconcile.FinalizingReconciler;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.reconcile.StepResult;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.shard.Sharded;
import io.hostplane.common.status.StatusWriter;
import io.hostplane.controlplane.hardening.Hardening;
import io.hostplane.controlplane.operation.Operations;
import io.hostplane.controlplane.runtime.ControlPlaneDeployer;
import io.hostplane.controlplane.runtime.ControlPlaneRuntime;
import io.hostplane.controlplane.runtime.HostedClusters;
import io.hostplane.pki.Pki;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.filter.GenericFilter;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs the control planes of Kubernetes clusters. {@link ControlPlaneReconciliation} has the steps. */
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
final class ControlPlaneReconciler extends FinalizingReconciler<HostedControlPlane>
        implements Planner<HostedControlPlane> {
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
        super(clock);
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
    protected List<Step> steps(Reconciliation<HostedControlPlane> reconciliation) {
        HostedControlPlaneSpec spec = reconciliation.resource().getSpec();
        if (reconciliation.isDryRun() && Flavour.ofImage(spec.releaseImage()) != Flavour.KUBERNETES) {
            return List.of(Step.dryRunReport(
                    draft -> draft.note("The payload's own operator decides which of its components restart.")));
        }
        reconciliation.obeyPause(spec == null ? null : spec.pausedUntil());
        ControlPlaneReconciliation controlPlane = new ControlPlaneReconciliation(
                reconciliation, deployer(reconciliation), operations, hardening, statusWriter, pki, clock);
        return reconciliation.isDryRun() ? controlPlane.dryRunSteps() : controlPlane.steps();
    }

    @Override
    protected List<Step> cleanupSteps(Reconciliation<HostedControlPlane> reconciliation) {
        ControlPlaneDeployer deployer = deployer(reconciliation);
        Optional<ResourceID> staying = HostedClusters.of(reconciliation.resource())
                .filter(cluster -> HostedClusters.stays(reconciliation.client(), cluster));
        if (staying.isPresent()) {
            return List.of(
                    Step.run("cancel the jobs", () -> operations.cancelJobs(reconciliation.context())),
                    Step.run("leave the components to the HostedCluster", () -> deployer.release(staying.get())),
                    Step.removeFinalizer());
        }
        return List.of(
                Step.run("destroy the components", deployer::destroy),
                Step.of("erase the data", () -> erase(reconciliation, deployer)),
                Step.removeFinalizer());
    }

    /** The status step chooses the time itself, with or without a problem. */
    @Override
    protected Optional<Duration> recheckAfter(Reconciliation<HostedControlPlane> reconciliation) {
        return Optional.empty();
    }

    private StepResult erase(Reconciliation<HostedControlPlane> reconciliation, ControlPlaneDeployer deployer) {
        if (operations.erase(reconciliation.context(), reconciliation.applier(), deployer)) {
            return StepResult.DONE;
        }
        reconciliation.requeueAfter(ControlPlaneReconciliation.RECHECK);
        return StepResult.waitingFor("the cluster's keys to be erased from its etcd");
    }

    private ControlPlaneDeployer deployer(Reconciliation<HostedControlPlane> reconciliation) {
        HostedControlPlane controlPlane = reconciliation.resource();
        String namespace = controlPlane.getMetadata().getNamespace();
        Applier applier = reconciliation.applier();
        // An adopted object is overwritten, and deleted with the cluster. In a shared namespace it could be someone
        // else's.
        applier.adoptNothingIn(
                namespace,
                () -> HostedClusters.sharesNamespace(
                        reconciliation.client(), HostedClusters.keyOf(controlPlane), namespace));
        return runtime.deployer(reconciliation.context(), applier);
    }

    /** Leaves OpenShift releases to their own operator. A control plane that has this controller's finalizer stays with it until it is deleted. */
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
