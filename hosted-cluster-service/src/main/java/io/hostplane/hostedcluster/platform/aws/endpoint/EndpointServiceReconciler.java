package io.hostplane.hostedcluster.platform.aws.endpoint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.value.Pause;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.controller.OptionalApi;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.sdk.PrimaryCache;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.StatusWriter;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.addon.management.Config;
import io.hostplane.hostedcluster.fleet.Fleet;
import io.hostplane.hostedcluster.fleet.SharedCache;
import io.hostplane.hostedcluster.platform.aws.account.AwsAccount;
import io.hostplane.hostedcluster.platform.aws.account.AwsProperties;
import io.hostplane.hostedcluster.platform.aws.account.OnPrivateAws;
import io.hostplane.hostedcluster.resource.ExternalResource.AwsEndpointService;
import io.javaoperatorsdk.operator.api.reconciler.Cleaner;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.DeleteControl;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;

/** Gives each AWSEndpointService, which a payload's operator makes, its VPC endpoint service. That operator then connects to it. */
@Component
@OnPrivateAws
@ConditionalOnBooleanProperty(name = "hostplane.openshift.enabled", matchIfMissing = true)
@OptionalApi(alsoNeeds = NodePool.class)
@ControllerConfiguration(
        name = "aws-endpoint-service",
        finalizerName = Metadata.GROUP + "/hypershift-operator-finalizer")
final class EndpointServiceReconciler implements Reconciler<AwsEndpointService>, Cleaner<AwsEndpointService> {
    static final String AVAILABLE = "AWSEndpointServiceAvailable";
    static final String SUCCESS = "AWSSuccess";

    private static final String NAME_FIELD = "endpointServiceName";
    private static final int MAX_SUBNETS = 10;

    private final AwsAccount aws;
    private final AwsProperties properties;
    private final Fleet fleet;
    private final StatusWriter statusWriter;
    private final Leadership leadership;
    private final ApiDiscovery discovery;
    private final Clock clock;

    EndpointServiceReconciler(
            AwsAccount aws,
            AwsProperties properties,
            Fleet fleet,
            StatusWriter statusWriter,
            Leadership leadership,
            ApiDiscovery discovery,
            Clock clock) {
        this.aws = aws;
        this.properties = properties;
        this.fleet = fleet;
        this.statusWriter = statusWriter;
        this.leadership = leadership;
        this.discovery = discovery;
        this.clock = clock;
    }

    @Override
    public List<EventSource<?, AwsEndpointService>> prepareEventSources(
            EventSourceContext<AwsEndpointService> context) {
        return List.of(
                new ReferencedObjects<>(context, Namespace.class),
                following(context, fleet.clusters(), Names::controlPlaneNamespace),
                following(
                        context,
                        fleet.pools(),
                        pool -> pool.getSpec() == null
                                ? ""
                                : Names.controlPlaneNamespace(
                                        pool.getMetadata().getNamespace(),
                                        pool.getSpec().clusterName())));
    }

    @Override
    public UpdateControl<AwsEndpointService> reconcile(
            AwsEndpointService resource, Context<AwsEndpointService> context) {
        UpdateControl<AwsEndpointService> control = UpdateControl.noUpdate();
        // The namespace says whose it is: the payload can write the resource's own annotations.
        Optional<String> owner = ReferencedObjects.find(
                        context,
                        Namespace.class,
                        "",
                        new ResourceID(resource.getMetadata().getNamespace()))
                .flatMap(namespace -> Metadata.annotation(namespace, Metadata.OWNER));
        String namespace = owner.orElse("").split("/", -1)[0];
        Optional<List<HostedCluster>> clusters = fleet.clusters().in(namespace);
        Optional<List<NodePool>> pools = fleet.pools().in(namespace);
        if (clusters.isEmpty() || pools.isEmpty()) {
            return control;
        }
        Optional<HostedCluster> cluster = clusters.get().stream()
                .filter(it -> it.getSpec() != null && owner.equals(Optional.of(Metadata.key(it))))
                .findFirst();
        Pause pause = Pause.of(cluster.map(it -> it.getSpec().pausedUntil()).orElse(null));
        Instant now = clock.instant();
        if (cluster.isEmpty() || pause.holdsAt(now)) {
            return pause.end()
                    .map(end -> control.rescheduleAfter(Duration.between(now, end)))
                    .orElse(control);
        }
        return control.rescheduleAfter(
                keep(context, cluster.get(), pools.get()) ? properties.checkInterval() : properties.retryInterval());
    }

    @Override
    public DeleteControl cleanup(AwsEndpointService resource, Context<AwsEndpointService> context) {
        Problems problems = new Problems();
        if (problems.attempt(() -> new EndpointServices(aws, leadership, resource).delete(recordedName(resource)))
                .orElse(false)) {
            return DeleteControl.defaultDelete();
        }
        report(
                context,
                recordedName(resource),
                problems.combined()
                        .or(() -> Optional.of(new Problem(
                                Reasons.DELETING,
                                "Waiting for the endpoint service's rejected connections to close."))));
        problems.throwIfUnexpected();
        return DeleteControl.noFinalizerRemoval().rescheduleAfter(properties.retryInterval());
    }

    /** Returns whether all is well. */
    private boolean keep(Context<AwsEndpointService> context, HostedCluster cluster, List<NodePool> pools) {
        AwsEndpointService resource = context.getPrimaryResource();
        EndpointServices services = new EndpointServices(aws, leadership, resource);
        Problems problems = new Problems();
        Optional<String> name = problems.attempt(() -> services.ensure(
                        recordedName(resource),
                        resource.spec().path("networkLoadBalancerName").asText(),
                        () -> tags(context)))
                .map(service -> {
                    problems.run(() -> services.allow(service, EndpointAccess.principals(cluster)));
                    return service.serviceName();
                });
        problems.run(() -> describe(context, cluster, EndpointAccess.subnets(cluster, pools)));
        report(context, name.or(() -> recordedName(resource)), problems.combined());
        problems.throwIfUnexpected();
        return problems.isEmpty();
    }

    static void requireFewEnough(HostedCluster cluster, List<String> subnets) {
        if (subnets.size() > MAX_SUBNETS) {
            throw new Problem(
                    EndpointServices.ERROR,
                    "The NodePools of %s are in %d subnets, and spec.subnetIDs takes %d. Use fewer."
                            .formatted(Metadata.describe(cluster), subnets.size(), MAX_SUBNETS));
        }
    }

    private static void describe(Context<AwsEndpointService> context, HostedCluster cluster, List<String> subnets) {
        AwsEndpointService resource = context.getPrimaryResource();
        requireFewEnough(cluster, subnets);
        if (!resource.spec()
                        .path("subnetIDs")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList()
                        .equals(subnets)
                || !Metadata.annotation(resource, Metadata.CLUSTER).equals(Optional.of(Metadata.key(cluster)))) {
            ObjectNode changes = MergePatch.annotation(Metadata.CLUSTER, Metadata.key(cluster));
            subnets.forEach(changes.withArray("/spec/subnetIDs")::add);
            AwsEndpointService written = MergePatch.send(context.getClient(), resource, changes);
            PrimaryCache.update(context, written);
        }
    }

    /** By the last, the management cluster's uninstaller finds what is left. */
    private Map<String, String> tags(Context<AwsEndpointService> context) {
        Map<String, String> tags = new HashMap<>();
        context.getPrimaryResource()
                .spec()
                .path("resourceTags")
                .forEach(tag ->
                        tags.put(tag.path("key").asText(), tag.path("value").asText()));
        if (discovery.serves(Config.Infrastructure.class)) {
            Optional.ofNullable(context.getClient()
                            .resources(Config.Infrastructure.class)
                            .withName("cluster")
                            .get())
                    .map(infrastructure ->
                            infrastructure.status().path("infrastructureName").textValue())
                    .ifPresent(name -> tags.put("kubernetes.io/cluster/" + name, "owned"));
        }
        return tags;
    }

    private void report(Context<AwsEndpointService> context, Optional<String> name, Optional<Problem> problem) {
        Verdict verdict = problem.map(found -> Verdict.bad(AVAILABLE, false, found))
                .orElseGet(() -> new Verdict(
                        AVAILABLE, "True", SUCCESS, "The endpoint service takes connections.", Verdict.Tone.GOOD));
        statusWriter.writePart(
                context,
                List.of(verdict),
                Set.of(),
                name.map(known -> Map.of(NAME_FIELD, known)).orElse(Map.of()));
    }

    private static Optional<String> recordedName(AwsEndpointService resource) {
        return Optional.of(resource.status().path(NAME_FIELD).asText("")).filter(name -> !name.isEmpty());
    }

    private static <T extends HasMetadata> EventSource<?, AwsEndpointService> following(
            EventSourceContext<AwsEndpointService> context,
            SharedCache<T> cache,
            Function<T, String> controlPlaneNamespace) {
        return cache.changes()
                .asEventSource(change -> change.sides().findAny().isEmpty()
                        ? context.getPrimaryCache().list()
                        : change.sides()
                                .filter(unused -> change.isBeyondStatus())
                                .map(controlPlaneNamespace)
                                .distinct()
                                .flatMap(context.getPrimaryCache()::list));
    }
}
