package io.hostplane.hostedcluster.platform.aws.endpoint;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.controller.OptionalApi;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.reconcile.FinalizingReconciler;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.reconcile.StepResult;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.sdk.PrimaryCache;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.StatusWriter;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.addon.management.Config;
import io.hostplane.hostedcluster.fleet.Fleet;
import io.hostplane.hostedcluster.fleet.SharedCache;
import io.hostplane.hostedcluster.platform.aws.account.AwsAccount;
import io.hostplane.hostedcluster.platform.aws.account.AwsProperties;
import io.hostplane.hostedcluster.platform.aws.account.OnPrivateAws;
import io.hostplane.hostedcluster.resource.ExternalResource.AwsEndpointService;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;
import software.amazon.awssdk.services.ec2.model.ServiceConfiguration;

/** Creates a VPC endpoint service for each AWSEndpointService. The control-plane-operator creates those, and then connects to them. */
@Component
@OnPrivateAws
@ConditionalOnBooleanProperty(name = "hostplane.openshift.enabled", matchIfMissing = true)
@OptionalApi(alsoNeeds = NodePool.class)
@ControllerConfiguration(
        name = "aws-endpoint-service",
        finalizerName = Metadata.GROUP + "/hypershift-operator-finalizer")
final class EndpointServiceReconciler extends FinalizingReconciler<AwsEndpointService> {
    static final String AVAILABLE = "AWSEndpointServiceAvailable";
    static final String SUCCESS = "AWSSuccess";

    private static final String NAME_FIELD = "endpointServiceName";

    private final AwsAccount aws;
    private final AwsProperties properties;
    private final Fleet fleet;
    private final StatusWriter statusWriter;
    private final Leadership leadership;
    private final ApiDiscovery discovery;

    EndpointServiceReconciler(
            AwsAccount aws,
            AwsProperties properties,
            Fleet fleet,
            StatusWriter statusWriter,
            Leadership leadership,
            ApiDiscovery discovery,
            Clock clock) {
        super(clock);
        this.aws = aws;
        this.properties = properties;
        this.fleet = fleet;
        this.statusWriter = statusWriter;
        this.leadership = leadership;
        this.discovery = discovery;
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
    protected List<Step> steps(Reconciliation<AwsEndpointService> reconciliation) {
        Context<AwsEndpointService> context = reconciliation.context();
        AwsEndpointService resource = reconciliation.resource();
        // The Namespace names the owner, because the release's operator can write the resource's own annotations.
        String owner = ReferencedObjects.find(
                        context,
                        Namespace.class,
                        "",
                        new ResourceID(resource.getMetadata().getNamespace()))
                .flatMap(namespace -> Metadata.annotation(namespace, Metadata.OWNER))
                .orElse("");
        String namespace = owner.split("/", -1)[0];
        HostedCluster cluster = fleet.clusters().in(namespace).orElse(List.of()).stream()
                .filter(it -> it.getSpec() != null && owner.equals(Metadata.key(it)))
                .findFirst()
                .orElse(null);
        List<NodePool> pools = fleet.pools().in(namespace).orElse(null);
        if (cluster == null || pools == null) {
            return List.of();
        }
        reconciliation.obeyPause(cluster.getSpec().pausedUntil());
        AtomicReference<Optional<String>> name = new AtomicReference<>(recordedName(resource));
        return List.of(
                Step.run("ensure the endpoint service", () -> ensure(context, cluster, name))
                        .failsAlone(),
                Step.run(
                        "publish the subnets",
                        () -> publishSubnets(context, cluster, EndpointAccess.subnets(cluster, pools))),
                Step.run("schedule the next check", () -> reconciliation.requeueAfter(properties.checkInterval()))
                        .onlyIf(reconciliation.problems()::isEmpty),
                Step.status(() -> report(
                                context,
                                requireNonNull(name.get()),
                                reconciliation.problems().combined()))
                        .onlyIf(() -> !reconciliation.isPaused()));
    }

    @Override
    protected List<Step> cleanupSteps(Reconciliation<AwsEndpointService> reconciliation) {
        AwsEndpointService resource = reconciliation.resource();
        Problem closing =
                new Problem(Reasons.DELETING, "Waiting for the endpoint service's rejected connections to close.");
        return List.of(
                Step.of(
                        "delete the endpoint service",
                        () -> new EndpointServices(aws, leadership, resource).delete(recordedName(resource))
                                ? StepResult.DONE
                                : StepResult.failed(closing)),
                Step.removeFinalizer(),
                Step.status(() -> report(
                        reconciliation.context(),
                        recordedName(resource),
                        reconciliation.problems().combined())));
    }

    @Override
    protected Optional<Duration> recheckAfter(Reconciliation<AwsEndpointService> reconciliation) {
        return Optional.of(properties.retryInterval());
    }

    /** The name is set first, so that the status records it even if AWS refuses the principals. */
    private void ensure(
            Context<AwsEndpointService> context, HostedCluster cluster, AtomicReference<Optional<String>> name) {
        AwsEndpointService resource = context.getPrimaryResource();
        EndpointServices services = new EndpointServices(aws, leadership, resource);
        ServiceConfiguration service = services.ensure(
                recordedName(resource),
                resource.spec().path("networkLoadBalancerName").asText(),
                () -> tags(context));
        name.set(Optional.ofNullable(service.serviceName()).or(() -> recordedName(resource)));
        services.allow(service, EndpointAccess.principals(cluster));
    }

    private static void publishSubnets(
            Context<AwsEndpointService> context, HostedCluster cluster, List<String> subnets) {
        AwsEndpointService resource = context.getPrimaryResource();
        EndpointAccess.requireFewEnough(cluster, subnets);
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

    /** The management cluster's own tag is added, by which its uninstaller finds leftover services. */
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
        return cache.changes().asEventSource(change -> {
            if (!change.isBeyondStatus()) {
                return Stream.empty();
            }
            return change.sides().findAny().isEmpty()
                    ? context.getPrimaryCache().list()
                    : change.sides().map(controlPlaneNamespace).distinct().flatMap(context.getPrimaryCache()::list);
        });
    }
}
