package io.hostplane.ignition.endpoint;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.Shards;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.controller.SpecOrAnnotations;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.reconcile.StepReconciler;
import io.hostplane.common.sdk.PrimaryCache;
import io.hostplane.common.shard.Sharded;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.StatusWriter;
import io.hostplane.common.status.Verdict;
import io.hostplane.ignition.Address;
import io.hostplane.ignition.IgnitionProperties;
import io.hostplane.ignition.token.ServedCluster;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.filter.OnUpdateFilter;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.springframework.stereotype.Component;

/** Tells each Kubernetes cluster where its workers fetch their payload, and which CA they pin. */
@Component
@Sharded
@ControllerConfiguration(
        name = EndpointReconciler.NAME,
        generationAwareEventProcessing = false,
        informer = @Informer(onUpdateFilter = EndpointReconciler.RelevantChange.class))
final class EndpointReconciler extends StepReconciler<HostedControlPlane> {
    static final String NAME = Shards.IGNITION_ENDPOINT_CONTROLLER;

    private static final Duration LONGEST_WAIT = Duration.ofHours(10);

    /** This is no Warning, since a fleet without NodePools needs no address. */
    private static final Verdict NO_ADDRESS = Verdict.neutral(
            ConditionTypes.IGNITION_SERVING,
            false,
            Reasons.IGNITION_ENDPOINT_MISSING,
            "ignition-service has no address. Set the chart's value ignition.address, or the property hostplane.ignition.address, to where workers reach it.");

    private final FleetKeys keys;
    private final Optional<Address> address;
    private final StatusWriter statusWriter;

    EndpointReconciler(FleetKeys keys, IgnitionProperties properties, StatusWriter statusWriter, Clock clock) {
        super(clock);
        this.keys = keys;
        this.address = properties.published();
        this.statusWriter = statusWriter;
    }

    @Override
    public List<EventSource<?, HostedControlPlane>> prepareEventSources(
            EventSourceContext<HostedControlPlane> context) {
        return List.of(
                new OwnedObjects<>(context, List.of(ConfigMap.class)),
                keys.changes().asEventSource(secret -> context.getPrimaryCache().list()));
    }

    @Override
    protected boolean manages(Context<HostedControlPlane> context) {
        HostedControlPlane controlPlane = context.getPrimaryResource();
        return ServedCluster.isKubernetes(controlPlane) && !controlPlane.isMarkedForDeletion();
    }

    @Override
    protected List<Step> steps(Reconciliation<HostedControlPlane> reconciliation) {
        Problems problems = reconciliation.problems();
        if (address.isEmpty()) {
            return List.of(
                    Step.run(
                            "withdraw the endpoint",
                            () -> reconciliation.applier().prune()),
                    Step.status(() -> writeStatus(reconciliation, NO_ADDRESS)).onlyIf(problems::isEmpty));
        }
        return List.of(
                Step.run("check the namespace", () -> requireClusterNamespace(reconciliation.resource())),
                Step.run("publish the endpoint", () -> publish(reconciliation, address.get())),
                Step.status(() -> writeStatus(
                        reconciliation,
                        Verdict.unless(
                                problems.combined(),
                                ConditionTypes.IGNITION_SERVING,
                                "Workers fetch their payload from https://" + address.get() + "."))));
    }

    /** Everything that can fix a problem here is watched. */
    @Override
    protected Optional<Duration> recheckAfter(Reconciliation<HostedControlPlane> reconciliation) {
        return Optional.empty();
    }

    private static void requireClusterNamespace(HostedControlPlane controlPlane) {
        if (ServedCluster.of(controlPlane).isEmpty()) {
            throw Problem.invalid(
                    "%s is not in the control-plane namespace of the HostedCluster that its annotation %s names. Create a HostedCluster in its place."
                            .formatted(Metadata.describe(controlPlane), Metadata.CLUSTER));
        }
    }

    private void publish(Reconciliation<HostedControlPlane> reconciliation, Address published) {
        Applier applier = reconciliation.applier();
        BooleanSupplier pinned = () -> PrimaryCache.list(reconciliation.context())
                .anyMatch(any -> applier.cached(
                                ConfigMap.class, any.getMetadata().getNamespace(), IgnitionEndpoint.CONFIG_MAP)
                        .isPresent());
        FleetKeys.Keys current = keys.ensure(published, pinned, reconciliation.now());
        applier.createOrUpdate(
                new IgnitionEndpoint(published.toString(), current.authority().bundlePem())
                        .toConfigMap(reconciliation.resource().getMetadata().getNamespace()));
        reconciliation.requeueAfter(
                Duration.between(reconciliation.now(), current.goodUntil()).plusMillis(1));
        reconciliation.requeueAfter(LONGEST_WAIT);
    }

    private void writeStatus(Reconciliation<HostedControlPlane> reconciliation, Verdict verdict) {
        statusWriter.writePart(reconciliation.context(), List.of(verdict), Set.of(), Map.of());
    }

    /** Of the status, only a change to this controller's condition matters. */
    static final class RelevantChange implements OnUpdateFilter<HostedControlPlane> {
        @Override
        public boolean accept(HostedControlPlane after, HostedControlPlane before) {
            return new SpecOrAnnotations().accept(after, before)
                    || !serving(after).equals(serving(before));
        }

        private static Optional<Condition> serving(HostedControlPlane controlPlane) {
            return Condition.find(controlPlane.status().conditions(), ConditionTypes.IGNITION_SERVING);
        }
    }
}
