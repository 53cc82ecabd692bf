package io.hostplane.hostedcluster.addon.telemetry;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Reasons;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.cache.Watched;
import io.hostplane.common.controller.OptionalApi;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.ServiceEvents;
import io.hostplane.common.reconcile.SingletonReconciler;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.reconcile.StepResult;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.addon.management.Config;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;

/** Switches user-workload monitoring on, and once its namespace is there, gives it the remote write. */
@Component
@ConditionalOnBooleanProperty("hostplane.telemetry.enabled")
@OptionalApi(alsoNeeds = Config.ClusterVersion.class)
@ControllerConfiguration(name = TelemetryReconciler.NAME)
final class TelemetryReconciler extends SingletonReconciler {
    static final String NAME = "telemetry";
    static final String WORKLOADS = "openshift-user-workload-monitoring";
    static final String WORKLOAD_CONFIG = "user-workload-monitoring-config";
    static final String TOKEN = "telemetry-remote-write";

    private static final String PLATFORM = "openshift-monitoring";
    private static final String PLATFORM_CONFIG = "cluster-monitoring-config";
    private static final String ALLOW_LIST = "telemetry-config";
    private static final String CLIENT = "telemeter-client";
    private static final String VERSION = "version";

    TelemetryReconciler(ServiceEvents events, Clock clock) {
        super(events, clock);
    }

    @Override
    public List<EventSource<?, Namespace>> prepareEventSources(EventSourceContext<Namespace> context) {
        return List.of(
                new OwnedObjects<>(context, List.of(Secret.class)),
                new Watched<>(
                        context,
                        Namespace.class,
                        context.getClient()
                                .namespaces()
                                .withLabelIn("kubernetes.io/metadata.name", PLATFORM, WORKLOADS)),
                Watched.named(context, ConfigMap.class, PLATFORM, PLATFORM_CONFIG),
                Watched.named(context, ConfigMap.class, PLATFORM, ALLOW_LIST),
                Watched.named(context, ConfigMap.class, WORKLOADS, WORKLOAD_CONFIG),
                Watched.named(context, Secret.class, PLATFORM, CLIENT),
                Watched.named(context, Config.ClusterVersion.class, null, VERSION)
                        .by(ExternalResource::spec));
    }

    @Override
    protected List<Step> steps(Reconciliation<Namespace> reconciliation) {
        Context<Namespace> context = reconciliation.context();
        Optional<String> pullToken =
                Watched.get(context, Secret.class, CLIENT).flatMap(client -> Secrets.text(client, "token"));
        return List.of(
                Step.run(
                                "switch user-workload monitoring on",
                                () -> configure(
                                        context,
                                        PLATFORM,
                                        PLATFORM_CONFIG,
                                        settings -> settings.put("enableUserWorkload", true)))
                        .onlyIf(() ->
                                Watched.get(context, Namespace.class, PLATFORM).isPresent())
                        .failsAlone(),
                Step.of(
                        "await its namespace",
                        () -> Watched.get(context, Namespace.class, WORKLOADS).isPresent()
                                ? StepResult.DONE
                                : StepResult.waitingFor(WORKLOADS)),
                Step.run("add the remote write", () -> addRemoteWrite(reconciliation, pullToken.orElseThrow()))
                        .onlyIf(pullToken::isPresent),
                // A management cluster without the telemeter's token has opted out of telemetry.
                Step.run(
                                "remove the remote write",
                                () -> configure(context, WORKLOADS, WORKLOAD_CONFIG, RemoteWrite::remove))
                        .onlyIf(pullToken::isEmpty),
                Step.run("prune", () -> reconciliation.applier().prune()));
    }

    private static void addRemoteWrite(Reconciliation<Namespace> reconciliation, String pullToken) {
        Context<Namespace> context = reconciliation.context();
        String clusterId = Watched.get(context, Config.ClusterVersion.class, VERSION)
                .map(version -> version.spec().path("clusterID").textValue())
                .orElseThrow(() -> missing("ClusterVersion " + VERSION));
        ObjectNode entry = RemoteWrite.entry(Watched.get(context, ConfigMap.class, ALLOW_LIST)
                .orElseThrow(() -> missing("ConfigMap %s/%s".formatted(PLATFORM, ALLOW_LIST))));
        reconciliation
                .applier()
                .createOrUpdate(Secrets.of(WORKLOADS, TOKEN, Map.of("token", RemoteWrite.token(clusterId, pullToken))));
        configure(context, WORKLOADS, WORKLOAD_CONFIG, settings -> RemoteWrite.add(entry, settings));
    }

    private static void configure(
            Context<Namespace> context, String namespace, String name, Consumer<ObjectNode> change) {
        new MonitoringConfig(namespace, name, Watched.get(context, ConfigMap.class, name))
                .edit(context.getClient(), change);
    }

    private static Problem missing(String object) {
        return new Problem(
                Reasons.NOT_FOUND, "Telemetry waits for %s, which OpenShift's own operators make.".formatted(object));
    }
}
