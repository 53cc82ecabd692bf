package io.hostplane.hostedcluster.flavour.openshift.payload;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.rbac.ClusterRole;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBinding;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.management.ManagementSettingsCache;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.addon.metrics.MetricsProperties;
import io.hostplane.hostedcluster.addon.metrics.MetricsSet;
import io.hostplane.hostedcluster.addon.scheduling.sizing.SizingProperties;
import io.hostplane.hostedcluster.cluster.infrastructure.ClusterInfrastructure;
import io.hostplane.hostedcluster.cluster.infrastructure.RequiredApis;
import io.hostplane.hostedcluster.cluster.release.OpenShiftRelease;
import io.hostplane.hostedcluster.clusterapi.ClusterApi;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Pods;
import io.hostplane.hostedcluster.fleet.OpenShiftProperties;
import io.hostplane.hostedcluster.fleet.SharedIngressProperties;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.hostedcluster.resource.Minor;
import io.hostplane.pki.Pki;
import io.hostplane.support.network.Destinations;
import io.hostplane.support.network.EgressPolicy;
import io.hostplane.support.network.ManagementNetworkCache;
import io.hostplane.support.registry.Releases;
import io.hostplane.support.workload.IgnitionServerRequest;
import io.hostplane.support.workload.Workloads;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Deploys an OpenShift release's control-plane operator and the components beside it. Pure functions build the objects. */
@Component
public final class OpenShiftOperator {

    /** These kinds are applied and never read, so their metadata is all that is cached. */
    public static final List<Class<? extends HasMetadata>> BUILT_IN_KINDS = List.of(
            Deployment.class,
            Service.class,
            ServiceAccount.class,
            NetworkPolicy.class,
            Role.class,
            RoleBinding.class,
            ClusterRole.class,
            ClusterRoleBinding.class);

    private final ClusterInfrastructure infrastructure;
    private final ApiDiscovery discovery;
    private final Releases releases;
    private final Pki pki;
    private final FleetSettings fleet;
    private final ManagementSettingsCache settings;
    private final Destinations destinations;
    private final ManagementNetworkCache network;

    OpenShiftOperator(
            OpenShiftProperties properties,
            MetricsProperties metrics,
            SizingProperties sizing,
            SharedIngressProperties sharedIngress,
            ClusterInfrastructure infrastructure,
            ManagementSettingsCache settings,
            ApiDiscovery discovery,
            Releases releases,
            Pki pki,
            Destinations destinations,
            ManagementNetworkCache network) {
        this.fleet = new FleetSettings(properties, metrics.set(), sizing.enabled(), sharedIngress.enabled());
        this.infrastructure = infrastructure;
        this.settings = settings;
        this.discovery = discovery;
        this.releases = releases;
        this.pki = pki;
        this.destinations = destinations;
        this.network = network;
    }

    /** Reconciles every cluster when the management cluster's proxy, mirrors or addresses change. */
    public List<EventSource<?, HostedCluster>> eventSources(EventSourceContext<HostedCluster> context) {
        return fleet.openShift().enabled()
                ? List.of(settings.eventSource(context), network.eventSource(context, destinations::essence))
                : List.of(settings.eventSource(context));
    }

    /** Returns the Secrets and ConfigMaps that are made or mounted here, whose names no copy may have. */
    public Set<String> reservedNames() {
        return Set.copyOf(List.of(
                MachineControllers.WEBHOOK_SECRET,
                FallbackComponents.APPROVER_CONFIG,
                IgnitionServerRequest.CONFIG_MAP,
                IgnitionServerRequest.PROXY_CONFIG_MAP,
                Pods.GUEST_KUBECONFIG,
                MetricsSet.SRE_CONFIG_MAP,
                ControlPlaneOperator.TRUSTED_AUTHORITIES));
    }

    /** Returns the domain under which the management cluster's router passes a KubeVirt guest's ingress through, if the spec leaves it open. */
    public Optional<String> baseDomain(HostedCluster cluster, KubernetesClient client) {
        boolean open = cluster.getSpec().dns() == null
                || cluster.getSpec().dns().baseDomain().isEmpty();
        var kubevirt = cluster.getSpec().platform().kubevirt();
        boolean passesThrough = kubevirt != null
                && Boolean.TRUE.equals(kubevirt.baseDomainPassthrough())
                && kubevirt.credentials() == null;
        return open && passesThrough
                ? new ManagementClusterReader(client, discovery).ingressDomain()
                : Optional.empty();
    }

    /** Applies everything for a valid cluster, and returns the conditions about it. */
    public List<Verdict> apply(
            Context<HostedCluster> context,
            HostedControlPlane controlPlane,
            OpenShiftRelease release,
            Applier applier,
            Problems problems) {
        HostedCluster cluster = context.getPrimaryResource();
        applyComponents(cluster, controlPlane, release, context.getClient(), applier, problems);
        List<Verdict> verdicts = new ArrayList<>();
        PayloadNetworkPolicies.enforcement(cluster).ifPresent(verdicts::add);
        verdicts.add(Verdict.unless(
                missingApis(cluster, release),
                ConditionTypes.PAYLOAD_APIS_SERVED,
                "The CRDs that the release uses are installed."));
        return verdicts;
    }

    /** Deletes what must go before the HostedControlPlane, and returns what is still awaited. The cluster may lack a spec. */
    public List<HasMetadata> delete(Context<HostedCluster> context, Applier applier) {
        HostedCluster cluster = context.getPrimaryResource();
        Leftovers leftovers = new Leftovers(cluster, context.getClient(), applier);
        List<HasMetadata> awaited = infrastructure.isServed(ExternalResource.AwsEndpointService.class)
                ? leftovers.deleteEndpointServices()
                : List.of();
        if (awaited.isEmpty()) {
            leftovers.releaseMachineControllers();
            leftovers.deleteUnadopted(ControlPlaneOperator.signingAccess(cluster));
            leftovers.deleteUnadopted(List.of(MachineControllers.sharedRoleBinding(cluster)));
            if (cluster.getSpec() != null) {
                leftovers.deleteUnadopted(infrastructure.platform(cluster).outsideAccess());
            }
        }
        return awaited;
    }

    /** The release's programs use these APIs, but can be deployed before they are served. */
    private Optional<Problem> missingApis(HostedCluster cluster, OpenShiftRelease release) {
        return new RequiredApis(discovery)
                .missing(
                        Stream.of(ExternalResource.ControlPlaneComponent.class, ExternalResource.PodMonitor.class),
                        "An OpenShift release",
                        "openshift")
                .or(() -> infrastructure
                        .clusterApi()
                        .missingFor(cluster, Minor.of(release.release().version())));
    }

    private void applyComponents(
            HostedCluster cluster,
            HostedControlPlane controlPlane,
            OpenShiftRelease release,
            KubernetesClient client,
            Applier applier,
            Problems problems) {
        String namespace = Names.controlPlaneNamespace(cluster);
        if (ClusterApi.runsBeside(cluster)
                && applier.cached(Secret.class, namespace, MachineControllers.WEBHOOK_SECRET)
                        .isEmpty()) {
            problems.run(() -> applier.createOrAdopt(
                    MachineControllers.webhookSecret(cluster, pki.newAuthority("capi-webhooks"))));
        }

        if (release.claims(OpenShiftRelease.Claim.IGNITION)) {
            // The request must go before the operator takes the job over. Pruning would wait until there is no problem.
            problems.run(() -> applier.cached(ConfigMap.class, namespace, IgnitionServerRequest.CONFIG_MAP)
                    .ifPresent(applier::delete));
        }

        problems.run(() -> applier.createOrUpdate(PayloadNetworkPolicies.egress(controlPlane)
                .of(destinations, applier.cached(NetworkPolicy.class, namespace, EgressPolicy.NAME))));
        ManagementClusterReader management = new ManagementClusterReader(client, discovery);
        problems
                .attempt(() -> new OpenShiftInputs(
                        cluster,
                        infrastructure.platform(cluster),
                        release,
                        controlPlane.status().kubeConfig() != null,
                        management.podUser(applier.cached(Namespace.class, null, namespace)),
                        management.ingressDomain(),
                        releases.registryOverrides(),
                        releases.trustedAuthorities(),
                        fleet))
                .stream()
                .flatMap(inputs -> PayloadComponents.of(inputs, network).stream())
                .flatMap(component -> problems.attempt(component).orElse(List.of()).stream())
                .filter(object -> infrastructure.isServed(object.getClass()))
                .forEach(object -> problems.run(() -> apply(goingWith(namespace, object, applier), applier)));
    }

    /** Kubernetes deletes a cluster-wide object with the namespace that owns it, even if no teardown runs. */
    private static HasMetadata goingWith(String namespace, HasMetadata object, Applier applier) {
        if (object.getMetadata().getNamespace() == null) {
            applier.cached(Namespace.class, null, namespace)
                    .map(owner -> owner.getMetadata().getUid())
                    .ifPresent(uid -> object.getMetadata()
                            .setOwnerReferences(
                                    List.of(new OwnerReference("v1", null, null, "Namespace", namespace, uid))));
        }
        return object;
    }

    /** A Deployment comes after what it mounts, so the cache has that content by now. */
    private void apply(HasMetadata object, Applier applier) {
        if (object instanceof Deployment deployment) {
            String namespace = deployment.getMetadata().getNamespace();
            if (List.of(ControlPlaneOperator.NAME, MachineControllers.PROVIDER)
                    .contains(deployment.getMetadata().getName())) {
                settings.get()
                        .applyTo(Pods.main(deployment.getSpec().getTemplate().getSpec()));
            }
            Workloads.stampContent(
                    deployment,
                    name -> applier.cached(Secret.class, namespace, name).map(Secret::getData),
                    name -> applier.cached(ConfigMap.class, namespace, name).map(ConfigMap::getData));
        }
        applier.createOrUpdate(object);
    }
}
