package io.hostplane.hostedcluster.addon.ingress;

import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceStatus;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.openshift.api.model.Route;
import io.fabric8.openshift.api.model.RouteIngress;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.value.Flavour;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.ServiceLb;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.cache.Watched;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.controller.OptionalApi;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.ServiceEvents;
import io.hostplane.common.reconcile.SingletonReconciler;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.fleet.Fleet;
import io.hostplane.hostedcluster.fleet.OpenShiftProperties;
import io.hostplane.hostedcluster.fleet.SharedIngressProperties;
import io.hostplane.hostedcluster.hypershift.takeover.HyperShiftOperator;
import io.hostplane.hostedcluster.platform.Platforms;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;

/** Deploys the shared router, and admits the Routes of the clusters that use it. */
@Component
@ConditionalOnBooleanProperty("hostplane.shared-ingress.enabled")
@OptionalApi(alsoNeeds = Route.class)
@ControllerConfiguration(name = "shared-ingress")
final class SharedIngressReconciler extends SingletonReconciler {
    private final Fleet fleet;
    private final ApiDiscovery discovery;
    private final SharedIngressProperties properties;
    private final OpenShiftProperties openShift;
    private final OperatorNamespace operatorNamespace;

    SharedIngressReconciler(
            ServiceEvents events,
            Clock clock,
            Fleet fleet,
            ApiDiscovery discovery,
            SharedIngressProperties properties,
            OpenShiftProperties openShift,
            OperatorNamespace operatorNamespace) {
        super(events, clock);
        this.fleet = fleet;
        this.discovery = discovery;
        this.properties = properties;
        this.openShift = openShift;
        this.operatorNamespace = operatorNamespace;
    }

    @Override
    public List<EventSource<?, Namespace>> prepareEventSources(EventSourceContext<Namespace> context) {
        KubernetesClient client = context.getClient();
        return List.of(
                new OwnedObjects<>(
                                context,
                                List.of(
                                        Namespace.class,
                                        ConfigMap.class,
                                        Secret.class,
                                        Deployment.class,
                                        Service.class,
                                        PodDisruptionBudget.class))
                        .succeeding(HyperShiftOperator.FIELDS),
                new ReferencedObjects<>(context, Service.class),
                new Watched<>(
                        context,
                        Route.class,
                        client.resources(Route.class).inAnyNamespace().withLabel(Metadata.CONTROL_PLANE_LABEL)),
                new Watched<>(context, Namespace.class, client.namespaces().withLabel(Metadata.CONTROL_PLANE_LABEL)),
                Watched.named(context, Secret.class, operatorNamespace.namespace(), Names.PULL_SECRET),
                fleet.clusters().eventSource(context));
    }

    @Override
    protected List<Step> steps(Reconciliation<Namespace> reconciliation) {
        return List.of(Step.run(
                "route the clusters' traffic",
                () -> fleet.clusters().all().ifPresent(all -> route(reconciliation, all))));
    }

    private void route(Reconciliation<Namespace> reconciliation, List<HostedCluster> all) {
        Context<Namespace> context = reconciliation.context();
        Map<String, HostedCluster> clusters = served(all, Watched.all(context, Namespace.class));
        List<Route> routes = Watched.all(context, Route.class).stream()
                .filter(route -> route.getSpec() != null
                        && clusters.containsKey(route.getMetadata().getNamespace()))
                .toList();
        RoutingTable table = new RoutingTable(
                clusters,
                routes,
                ReferencedObjects.read(context, Service.class, RoutingTable.servicesOf(clusters.keySet(), routes)));
        Optional<String> address = address(applyRouter(context, table.config()));
        for (Route route : routes) {
            reconciliation
                    .problems()
                    .run(() -> Admission.entries(route, table.refusal(route), address, reconciliation.now())
                            .ifPresent(entries -> admit(context.getClient(), route, entries)));
        }
    }

    /** Returns the clusters that own a namespace, by that namespace. Deleted ones count, since they drain their nodes through the router. */
    private Map<String, HostedCluster> served(List<HostedCluster> all, List<Namespace> namespaces) {
        Set<String> owners = namespaces.stream()
                .flatMap(namespace -> Metadata.annotation(namespace, Metadata.OWNER).stream())
                .collect(toSet());
        Map<String, HostedCluster> served = new LinkedHashMap<>();
        all.stream()
                .filter(cluster -> cluster.getSpec() != null && owners.contains(Metadata.key(cluster)))
                // A Kubernetes cluster's Routes have the label only if it asks for this router.
                .filter(cluster -> Flavour.of(cluster) == Flavour.KUBERNETES
                        || Platforms.of(cluster, openShift).wantsSharedRouter())
                .forEach(cluster -> served.put(Names.controlPlaneNamespace(cluster), cluster));
        return served;
    }

    private Service applyRouter(Context<Namespace> context, RouterConfig config) {
        RouterObjects objects =
                new RouterObjects(properties, discovery.serves(ExternalResource.SecurityConstraints.class));
        Map<String, String> files = config.files(RouterConfig.Layout.IN_POD);
        Optional<Secret> pullSecret = Watched.get(context, Secret.class, Names.PULL_SECRET);
        Applier applier = new Applier(context);
        protectNodes(context.getClient(), applier, objects.service());
        applier.createOrUpdate(objects.namespace());
        pullSecret.map(objects::pullSecret).ifPresent(applier::createOrUpdate);
        applier.createOrUpdate(objects.configMap(files));
        applier.createOrUpdate(objects.deployment(files, pullSecret.isPresent()));
        applier.createOrUpdate(objects.budget());
        Service service = applier.createOrUpdate(objects.service());
        applier.prune();
        return service;
    }

    /** Refuses a LoadBalancer Service whose port k3s's ServiceLB would take from the nodes. An existing one is not checked again. */
    private static void protectNodes(KubernetesClient client, Applier applier, Service wanted) {
        Predicate<Service> isBalanced = service -> service.getSpec().getType().equals("LoadBalancer");
        ObjectMeta name = wanted.getMetadata();
        if (!isBalanced.test(wanted)
                || applier.cached(Service.class, name.getNamespace(), name.getName())
                        .filter(isBalanced)
                        .isPresent()) {
            return;
        }
        Optional<String> objection =
                ServiceLb.find(ApiReader.of(client)).flatMap(it -> it.objectionTo(RouterConfig.BY_ID_PORT));
        if (objection.isPresent()) {
            throw Problem.unsupported(
                    "The shared router gets no LoadBalancer Service. %s Set hostplane.shared-ingress.service-type=node-port."
                            .formatted(objection.get()));
        }
    }

    private static Optional<String> address(Service service) {
        return Optional.ofNullable(service.getStatus()).map(ServiceStatus::getLoadBalancer).stream()
                .flatMap(status -> status.getIngress().stream())
                .flatMap(ingress -> Stream.of(ingress.getHostname(), ingress.getIp()))
                .filter(text -> text != null && !text.isEmpty())
                .findFirst();
    }

    private static void admit(KubernetesClient client, Route route, List<RouteIngress> entries) {
        Map<String, Object> patch = Map.of(
                "metadata",
                Map.of("resourceVersion", route.getMetadata().getResourceVersion()),
                "status",
                Map.of("ingress", entries));
        client.resource(route)
                .subresource("status")
                .patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        client.getKubernetesSerialization().asJson(patch));
    }
}
