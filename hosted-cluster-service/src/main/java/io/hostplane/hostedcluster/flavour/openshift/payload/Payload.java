package io.hostplane.hostedcluster.flavour.openshift.payload;

import com.fasterxml.jackson.databind.node.ObjectNode;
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
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.Platform;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.api.value.Flavour;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.ServiceLb;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.management.ManagementSettingsCache;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.addon.ingress.SharedIngressProperties;
import io.hostplane.hostedcluster.addon.metrics.MetricsProperties;
import io.hostplane.hostedcluster.addon.metrics.MetricsSet;
import io.hostplane.hostedcluster.addon.scheduling.sizing.SizingProperties;
import io.hostplane.hostedcluster.cluster.release.Deployed;
import io.hostplane.hostedcluster.cluster.release.OpenShiftRelease;
import io.hostplane.hostedcluster.clusterapi.ClusterApi;
import io.hostplane.hostedcluster.clusterapi.ClusterApiProperties;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Pods;
import io.hostplane.hostedcluster.fleet.OpenShiftProperties;
import io.hostplane.hostedcluster.platform.Platforms;
import io.hostplane.hostedcluster.platform.aws.account.AwsProperties;
import io.hostplane.hostedcluster.platform.spi.ClusterPlatform;
import io.hostplane.hostedcluster.platform.spi.SecretReference;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.pki.Pki;
import io.hostplane.support.network.Destinations;
import io.hostplane.support.network.EgressPolicy;
import io.hostplane.support.network.ManagementNetworkCache;
import io.hostplane.support.registry.ReleaseImage;
import io.hostplane.support.registry.Releases;
import io.hostplane.support.spec.Specs;
import io.hostplane.support.workload.IgnitionServerRequest;
import io.hostplane.support.workload.PodOptions;
import io.hostplane.support.workload.Workloads;
import io.hostplane.text.KubernetesJson;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Orders the requests for what runs beside a HostedControlPlane. What they contain is decided by pure functions. */
@Component
public final class Payload {
    private static final KubernetesSerialization JSON = KubernetesJson.SHARED;

    /** They are applied and never read, so their metadata is all that is cached. */
    public static final List<Class<? extends HasMetadata>> BUILT_IN_KINDS = List.of(
            Deployment.class,
            Service.class,
            ServiceAccount.class,
            NetworkPolicy.class,
            Role.class,
            RoleBinding.class,
            ClusterRole.class,
            ClusterRoleBinding.class);

    private static final int LOAD_BALANCER_PORT = 6443;

    private final OpenShiftProperties properties;
    private final AwsProperties aws;
    private final ApiDiscovery discovery;
    private final RequiredApis apis;
    private final Releases releases;
    private final Pki pki;
    private final FleetSettings fleet;
    private final ManagementSettingsCache settings;
    private final Privileges privileges;
    private final Destinations destinations;
    private final ManagementNetworkCache network;
    private final ApiReader management;
    private final ClusterApiProperties clusterApiProperties;

    /** As of the controller's start, so that it agrees with the caches. */
    private volatile ClusterApi clusterApi = ClusterApi.UNKNOWN;

    Payload(
            OpenShiftProperties properties,
            ClusterApiProperties clusterApiProperties,
            AwsProperties aws,
            MetricsProperties metrics,
            SizingProperties sizing,
            SharedIngressProperties sharedIngress,
            ManagementSettingsCache settings,
            ApiDiscovery discovery,
            Releases releases,
            Pki pki,
            Privileges privileges,
            Destinations destinations,
            ManagementNetworkCache network,
            KubernetesClient client) {
        this.fleet = new FleetSettings(properties, metrics.set(), sizing.enabled(), sharedIngress.enabled());
        this.clusterApiProperties = clusterApiProperties;
        this.settings = settings;
        this.properties = properties;
        this.aws = aws;
        this.discovery = discovery;
        this.apis = new RequiredApis(discovery);
        this.releases = releases;
        this.pki = pki;
        this.privileges = privileges;
        this.destinations = destinations;
        this.network = network;
        this.management = ApiReader.of(client);
    }

    /** For a controller that starts: the served kinds to cache, besides Namespace, Secret, ConfigMap and HostedControlPlane. */
    public List<Class<? extends HasMetadata>> kinds() {
        List<Class<? extends HasMetadata>> kinds = new ArrayList<>(ClusterPlatform.KUBERNETES_KINDS);
        clusterApi = ClusterApi.discover(discovery, clusterApiProperties);
        kinds.add(clusterApi.version().cluster());
        if (runsOpenShift()) {
            kinds.addAll(ClusterPlatform.OPENSHIFT_KINDS);
            kinds.add(ExternalResource.PodMonitor.class);
            kinds.addAll(BUILT_IN_KINDS);
        }
        return kinds.stream().filter(this::isServed).toList();
    }

    /** Brings every cluster's pass when the management cluster's proxy or mirrors change. */
    public EventSource<?, HostedCluster> settingsEventSource(EventSourceContext<HostedCluster> context) {
        return settings.eventSource(context);
    }

    /** Brings every cluster's pass when the addresses in OpenShift clusters' policies change. */
    public EventSource<?, HostedCluster> networkEventSource(EventSourceContext<HostedCluster> context) {
        return network.eventSource(context, destinations::essence);
    }

    public boolean runsOpenShift() {
        return properties.enabled();
    }

    /** Finds what must be put right before anything is made. */
    public void check(HostedCluster cluster, Problems problems) {
        ClusterPlatform platform = platform(cluster);
        problems.run(() -> {
            if (!isOpenShift(cluster) && !platform.runsKubernetesFlavour()) {
                throw Problem.unsupported(
                        "spec.platform.type is %s, and the Kubernetes flavour runs on None, AWS and KubeVirt. Use an OpenShift release, or create the cluster again on one of those."
                                .formatted(platform.name()));
            }
            platform.check();
            platform.checkAccount(aws);
            Optional<Problem> missing = apis.ofPlatform(platform, clusterApi.version());
            if (missing.isPresent()) {
                throw missing.get();
            }
        });
        privileges.check(cluster, problems);
        if (isOpenShift(cluster)) {
            problems.run(() -> PodOptions.of(cluster));
            problems.run(() -> protectNodes(cluster));
        }
        problems.run(() -> {
            if (Specs.valid(ControlPlaneOptions.of(cluster)::sharedIngress)
                    && (isOpenShift(cluster) || !fleet.sharedIngress())) {
                throw Problem.unsupported(
                        "The annotation %s is for a Kubernetes cluster, where hostplane.shared-ingress.enabled is set. Remove it, or install the chart with sharedIngress.enabled."
                                .formatted(ControlPlaneOptions.SHARED_INGRESS));
            }
        });
    }

    /** The payload makes the API server's Service, on a port that we cannot choose. A cluster that has an address keeps it. */
    private void protectNodes(HostedCluster cluster) {
        if (runsOpenShift()
                && cluster.status().controlPlaneEndpoint() == null
                && cluster.getSpec().services().stream()
                        .anyMatch(entry -> entry.service() == ServicePublishing.Service.API_SERVER
                                && entry.servicePublishingStrategy().type() == ServicePublishing.Type.LOAD_BALANCER)) {
            ServiceLb.find(management)
                    .flatMap(it -> it.objectionTo(LOAD_BALANCER_PORT))
                    .ifPresent(objection -> {
                        throw Problem.unsupported(
                                "spec.services publishes APIServer as a LoadBalancer. %s Create the cluster again with NodePort, or switch ServiceLB off."
                                        .formatted(objection));
                    });
        }
    }

    public Optional<String> operatorImage(HostedCluster cluster, ReleaseImage release) {
        return ControlPlaneOperator.IMAGE
                .find(cluster, release)
                .or(() -> Optional.ofNullable(properties.controlPlaneOperatorImage()));
    }

    public Map<String, String> namespaceLabels(HostedCluster cluster, Optional<OpenShiftRelease> openShift) {
        if (openShift.isEmpty()) {
            return Map.of(Deployed.POD_SECURITY + "enforce", "restricted");
        }
        String level = privileges.securityLevel(cluster, openShift.get());
        Map<String, String> labels = new TreeMap<>();
        List.of("enforce", "audit", "warn").forEach(mode -> labels.put(Deployed.POD_SECURITY + mode, level));
        // OpenShift would otherwise overwrite those three.
        labels.put("security.openshift.io/scc.podSecurityLabelSync", "false");
        labels.put(Metadata.GROUP + "/monitoring", "true");
        if (properties.clusterMonitoring()) {
            labels.put("openshift.io/cluster-monitoring", "true");
        }
        return labels;
    }

    /** The users' Secrets of the platform and its KMS. */
    public List<SecretReference> secrets(HostedCluster cluster) {
        return platform(cluster).secrets();
    }

    /** The Secrets and ConfigMaps that are made or mounted here, whose names no copy may have. */
    public Set<String> reservedNames() {
        return Stream.concat(
                        Platforms.secretNames(),
                        Stream.of(
                                MachineControllers.WEBHOOK_SECRET,
                                Unclaimed.APPROVER_CONFIG,
                                IgnitionServerRequest.CONFIG_MAP,
                                IgnitionServerRequest.PROXY_CONFIG_MAP,
                                Pods.GUEST_KUBECONFIG,
                                MetricsSet.SRE_CONFIG_MAP,
                                ControlPlaneOperator.TRUSTED_AUTHORITIES))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** The HostedControlPlane's {@code spec.platform}, for a cluster that has passed {@link #check}. */
    public Platform controlPlanePlatform(HostedCluster cluster) {
        ObjectNode copy = JSON.convertValue(cluster.getSpec().platform(), ObjectNode.class);
        platform(cluster).adaptForControlPlane(copy);
        return JSON.convertValue(copy, Platform.class);
    }

    /** The domain under which the management cluster's router passes a KubeVirt guest's ingress through, if the spec leaves it open. */
    public Optional<String> baseDomain(HostedCluster cluster, KubernetesClient client) {
        boolean open = cluster.getSpec().dns() == null
                || cluster.getSpec().dns().baseDomain().isEmpty();
        return Optional.ofNullable(cluster.getSpec().platform().kubevirt())
                .filter(kubevirt -> open
                        && isOpenShift(cluster)
                        && Boolean.TRUE.equals(kubevirt.baseDomainPassthrough())
                        && kubevirt.credentials() == null)
                .flatMap(unused -> new Management(client, discovery).ingressDomain());
    }

    /** Applies everything, for a cluster that has passed {@link #check}, and returns the conditions about it. */
    public List<Verdict> keep(PayloadInput input, Context<HostedCluster> context, Applier applier, Problems problems) {
        HostedCluster cluster = input.cluster();
        ClusterPlatform platform = platform(cluster);
        List<Verdict> verdicts = new ArrayList<>();
        verdicts.add(new Credentials(cluster, platform, applier, this::isServed)
                .keep(input.openShift().isPresent(), problems));
        input.openShift().ifPresent(release -> {
            keepComponents(input, release, context.getClient(), applier, problems);
            NetworkPolicies.enforcement(cluster).ifPresent(verdicts::add);
            verdicts.add(Verdict.unless(
                    apis.ofPayload(cluster, release, clusterApi),
                    ConditionTypes.PAYLOAD_APIS_SERVED,
                    "The CRDs that the release uses are installed."));
        });

        Machines machines = new Machines(cluster, clusterApi, context.getClient(), applier);
        if (!platform.kinds().isEmpty()) {
            machines.retain(RequiredApis.machineKinds(platform, clusterApi.version()));
            ClusterPlatform.Addresses addresses = new ClusterPlatform.Addresses(
                    Optional.ofNullable(input.controlPlane().status().controlPlaneEndpoint())
                            .filter(endpoint -> !endpoint.host().isEmpty()),
                    input.ignitionEndpoint());
            problems.run(() -> machines.keep(platform.name(), platform.infrastructure(addresses)));
        }
        return verdicts;
    }

    /** Pauses the Cluster API Cluster. {@link #keep} resumes it. */
    public void pause(HostedCluster cluster, Context<HostedCluster> context, Applier applier) {
        if (!platform(cluster).kinds().isEmpty()
                && isServed(clusterApi.version().cluster())) {
            new Machines(cluster, clusterApi, context.getClient(), applier).pause();
        }
    }

    /**
     * Deletes what must go before the HostedControlPlane, and returns what is still awaited. The caller has made sure
     * that the namespace is this cluster's.
     */
    public List<HasMetadata> deleteMachines(HostedCluster cluster, Context<HostedCluster> context, Applier applier) {
        // An unreadable cluster has no spec, and may have had anything.
        Optional<ClusterPlatform> platform =
                Optional.ofNullable(cluster.getSpec()).map(spec -> platform(cluster));
        // That our version has just been withdrawn does not mean that the machines are gone.
        if (platform.map(known -> !known.kinds().isEmpty()).orElse(true) && clusterApi.isInstalled()) {
            List<HasMetadata> awaited = new Machines(cluster, clusterApi, context.getClient(), applier).delete();
            if (!awaited.isEmpty()) {
                return awaited;
            }
        }
        if (!runsOpenShift() || (platform.isPresent() && !isOpenShift(cluster))) {
            return List.of();
        }
        Leftovers leftovers = new Leftovers(cluster, context.getClient(), applier);
        List<HasMetadata> awaited =
                isServed(ExternalResource.AwsEndpointService.class) ? leftovers.deleteEndpointServices() : List.of();
        if (awaited.isEmpty()) {
            leftovers.releaseMachineControllers();
            leftovers.deleteUnadopted(ControlPlaneOperator.signingAccess(cluster));
            leftovers.deleteUnadopted(List.of(MachineControllers.sharedRoleBinding(cluster)));
            platform.ifPresent(known -> leftovers.deleteUnadopted(known.outsideAccess()));
        }
        return awaited;
    }

    private void keepComponents(
            PayloadInput input, OpenShiftRelease release, KubernetesClient client, Applier applier, Problems problems) {
        HostedCluster cluster = input.cluster();
        String namespace = Names.controlPlaneNamespace(cluster);
        if (ClusterApi.runsBeside(cluster)
                && applier.cached(Secret.class, namespace, MachineControllers.WEBHOOK_SECRET)
                        .isEmpty()) {
            problems.run(() -> applier.createOrAdopt(
                    MachineControllers.webhookSecret(cluster, pki.newAuthority("capi-webhooks"))));
        }

        if (release.claims(OpenShiftRelease.Claim.IGNITION)) {
            // Before the operator that takes the job over. Pruning would wait for a pass without any problem.
            problems.run(() -> applier.cached(ConfigMap.class, namespace, IgnitionServerRequest.CONFIG_MAP)
                    .ifPresent(applier::delete));
        }

        problems.run(() -> applier.createOrUpdate(NetworkPolicies.egress(input.controlPlane())
                .of(destinations, applier.cached(NetworkPolicy.class, namespace, EgressPolicy.NAME))));
        Management management = new Management(client, discovery);
        problems
                .attempt(() -> new OpenShiftInputs(
                        cluster,
                        platform(cluster),
                        release,
                        input.controlPlane().status().kubeConfig() != null,
                        management.podUser(applier.cached(Namespace.class, null, namespace)),
                        management.ingressDomain(),
                        releases.registryOverrides(),
                        releases.trustedAuthorities(),
                        fleet))
                .stream()
                .flatMap(site -> Components.of(site, network).stream())
                .flatMap(component -> problems.attempt(component).orElse(List.of()).stream())
                .filter(object -> isServed(object.getClass()))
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

    private boolean isServed(Class<? extends HasMetadata> kind) {
        return !ExternalResource.class.isAssignableFrom(kind) || discovery.serves(kind);
    }

    private ClusterPlatform platform(HostedCluster cluster) {
        return Platforms.of(cluster, properties);
    }

    private static boolean isOpenShift(HostedCluster cluster) {
        return Flavour.of(cluster) == Flavour.OPENSHIFT;
    }
}
