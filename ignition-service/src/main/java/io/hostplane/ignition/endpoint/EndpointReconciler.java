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
import io.hostplane.common.shard.HandOver;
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
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.filter.OnUpdateFilter;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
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
        informer = @Informer(onUpdateFilter = EndpointReconciler.News.class))
final class EndpointReconciler implements Reconciler<HostedControlPlane> {
    static final String NAME = Shards.IGNITION_ENDPOINT_CONTROLLER;

    private static final Duration LONGEST_WAIT = Duration.ofHours(10);

    private final FleetKeys keys;
    private final Optional<Address> address;
    private final StatusWriter statusWriter;
    private final Clock clock;

    EndpointReconciler(FleetKeys keys, IgnitionProperties properties, StatusWriter statusWriter, Clock clock) {
        this.keys = keys;
        this.address = properties.published();
        this.statusWriter = statusWriter;
        this.clock = clock;
    }

    @Override
    public List<EventSource<?, HostedControlPlane>> prepareEventSources(
            EventSourceContext<HostedControlPlane> context) {
        return List.of(
                new OwnedObjects<>(context, List.of(ConfigMap.class)),
                keys.changes().asEventSource(secret -> context.getPrimaryCache().list()));
    }

    @Override
    public UpdateControl<HostedControlPlane> reconcile(
            HostedControlPlane controlPlane, Context<HostedControlPlane> context) {
        UpdateControl<HostedControlPlane> control = UpdateControl.noUpdate();
        if (!ServedCluster.isKubernetes(controlPlane)
                || controlPlane.isMarkedForDeletion()
                || !HandOver.isOurs(context)) {
            return control;
        }
        if (address.isEmpty()) {
            new Applier(context).prune();
            // No Warning, since a fleet without NodePools needs no address.
            report(
                    context,
                    Verdict.neutral(
                            ConditionTypes.IGNITION_SERVING,
                            false,
                            Reasons.IGNITION_ENDPOINT_MISSING,
                            "ignition-service has no address. Set the chart's value ignition.address, or the property hostplane.ignition.address, to where workers reach it."));
            return control;
        }
        Instant now = clock.instant();
        Problems problems = new Problems();
        Optional<Instant> renewal = problems.attempt(() -> publish(context, address.get(), now));
        report(
                context,
                Verdict.unless(
                        problems.combined(),
                        ConditionTypes.IGNITION_SERVING,
                        "Workers fetch their payload from https://" + address.get() + "."));
        problems.throwIfUnexpected();
        return renewal.map(due -> control.rescheduleAfter(Collections.min(
                        List.of(LONGEST_WAIT, Duration.between(now, due).plusMillis(1)))))
                .orElse(control);
    }

    /** Returns when the keys must be looked at again. */
    private Instant publish(Context<HostedControlPlane> context, Address published, Instant now) {
        HostedControlPlane controlPlane = context.getPrimaryResource();
        if (ServedCluster.of(controlPlane).isEmpty()) {
            throw Problem.invalid(
                    "%s is not in the control-plane namespace of the HostedCluster that its annotation %s names. Create a HostedCluster in its place."
                            .formatted(Metadata.describe(controlPlane), Metadata.CLUSTER));
        }
        Applier applier = new Applier(context);
        BooleanSupplier pinned = () -> context.eventSourceRetriever()
                .getControllerEventSource()
                .list()
                .anyMatch(any -> applier.cached(
                                ConfigMap.class, any.getMetadata().getNamespace(), IgnitionEndpoint.CONFIG_MAP)
                        .isPresent());
        FleetKeys.Keys current = keys.ensure(published, pinned, now);
        applier.createOrUpdate(
                new IgnitionEndpoint(published.toString(), current.authority().bundlePem())
                        .toConfigMap(controlPlane.getMetadata().getNamespace()));
        return current.goodUntil();
    }

    private void report(Context<HostedControlPlane> context, Verdict verdict) {
        statusWriter.writePart(context, List.of(verdict), Set.of(), Map.of());
    }

    /** Of the status, only a change to this controller's condition matters. */
    static final class News implements OnUpdateFilter<HostedControlPlane> {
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
