package io.hostplane.hostedcluster.platform.kubevirt;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeerBuilder;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.api.v1beta1.platform.KubeVirtPlatform;
import io.hostplane.api.v1beta1.reference.KeyReference;
import io.hostplane.api.value.Cidr;
import io.hostplane.api.value.Host;
import io.hostplane.common.spec.KubeconfigValidator;
import io.hostplane.hostedcluster.flavour.openshift.manifest.ImageChoice;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Manifests;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Policies;
import io.hostplane.hostedcluster.flavour.openshift.manifest.RbacObjects;
import io.hostplane.hostedcluster.fleet.OpenShiftProperties;
import io.hostplane.hostedcluster.platform.spi.ClusterPlatform;
import io.hostplane.hostedcluster.platform.spi.Infrastructure;
import io.hostplane.hostedcluster.platform.spi.PlatformSpecs;
import io.hostplane.hostedcluster.platform.spi.Provider;
import io.hostplane.hostedcluster.platform.spi.SecretReference;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.hostedcluster.resource.Identities;
import io.hostplane.hostedcluster.resource.Minor;
import io.hostplane.pki.Sha256;
import io.hostplane.support.network.ManagementNetwork;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Virtual machines, in the management cluster or in one that {@code credentials} names. All settings are optional. */
public record KubeVirtClusterPlatform(HostedCluster cluster, OpenShiftProperties properties)
        implements ClusterPlatform {
    public static final String CREDENTIALS = "kubevirt-infra-credentials";

    private static final String FIELD = "spec.platform.kubevirt.credentials.infraKubeConfigSecret";
    private static final int GENERATED_ID_LENGTH = 10;

    @Override
    public String name() {
        return "KubeVirt";
    }

    @Override
    public boolean runsKubernetesFlavour() {
        return true;
    }

    @Override
    public void check() {
        elsewhere()
                .ifPresent(credentials -> PlatformSpecs.require(
                        credentials.infraKubeConfigSecret(), FIELD, "the machines of another cluster need it"));
    }

    /** OpenShift's operators put {@code generateID} in names, to tell this cluster's objects from other clusters' objects. */
    @Override
    public void adaptForControlPlane(ObjectNode platform) {
        ObjectNode settings = platform.withObjectProperty("kubevirt");
        if (settings.path("generateID").asText().isEmpty()) {
            settings.put(
                    "generateID",
                    Sha256.of(Metadata.key(cluster) + "/" + Identities.infraId(cluster))
                            .substring(0, GENERATED_ID_LENGTH));
        }
    }

    @Override
    public List<SecretReference> secrets() {
        return kubeconfig().map(source -> new SecretReference(FIELD, source.name(), List.of(source.key()))).stream()
                .toList();
    }

    @Override
    public List<Class<? extends ExternalResource>> kinds() {
        return List.of(ExternalResource.KubevirtCluster.class);
    }

    @Override
    public List<ExternalResource> infrastructure(Addresses addresses) {
        ExternalResource kubevirtCluster = new ExternalResource.KubevirtCluster();
        ObjectNode spec = Infrastructure.withEndpoint(
                Infrastructure.external(kubevirtCluster, cluster, Identities.infraId(cluster)), addresses);
        if (elsewhere().isPresent()) {
            spec.putObject("infraClusterSecretRef")
                    .put("kind", "Secret")
                    .put("namespace", Names.controlPlaneNamespace(cluster))
                    .put("name", CREDENTIALS);
        }
        return List.of(kubevirtCluster);
    }

    /** The provider reads the entries {@code kubeconfig} and {@code namespace}. */
    @Override
    public List<HasMetadata> infrastructureCredentials(Function<String, Secret> copies) {
        return kubeconfig().stream()
                .<HasMetadata>map(source -> Identities.secret(
                        cluster,
                        CREDENTIALS,
                        Map.of(
                                "kubeconfig",
                                        KubeconfigValidator.requireInline(copies.apply(source.name()), source.key()),
                                "namespace", elsewhere().orElseThrow().infraNamespace())))
                .toList();
    }

    @Override
    public List<HasMetadata> outsideAccess() {
        return RbacObjects.clusterWide(
                cluster, "kubevirt-csi-cluster", Manifests.rules("kubevirt-csi"), "kubevirt-csi");
    }

    @Override
    public Optional<Provider> provider(Minor version) {
        ImageChoice image = new ImageChoice(
                "capi-provider-kubevirt-image",
                "cluster-api-provider-kubevirt",
                Optional.ofNullable(properties.kubevirtProviderImage()));
        return Optional.of(
                new Provider(Manifests.pod("provider-kubevirt"), image, Manifests.rules("provider-kubevirt")));
    }

    @Override
    public List<NetworkPolicy> networkPolicies(Supplier<ManagementNetwork> network, boolean labelsManagementClients) {
        if (elsewhere().isPresent()) {
            return List.of();
        }
        ManagementNetwork management = network.get();
        List<Cidr> inside = Policies.onOpenShift(
                management,
                Stream.concat(management.pods().stream(), management.services().stream())
                        .toList());
        NetworkPolicy policy = Policies.named(cluster, "virt-launcher");
        policy.getSpec()
                .getPodSelector()
                .getMatchLabels()
                .put(Metadata.GROUP + "/infra-id", Identities.infraId(cluster));
        List<NetworkPolicyPeer> reachable = policy.getSpec().getEgress().get(0).getTo();
        reachable.add(new NetworkPolicyPeerBuilder()
                .withPodSelector(policy.getSpec().getPodSelector())
                .build());
        reachable.add(Policies.block("0.0.0.0/0", inside));
        reachable.add(Policies.block("::/0", inside));
        cluster.getSpec().services().stream()
                .flatMap(service ->
                        Stream.ofNullable(service.servicePublishingStrategy().nodePort()))
                .map(ServicePublishing.NodePort::address)
                .filter(address -> Host.parse(address).flatMap(Host::family).isPresent())
                .distinct()
                .forEach(address -> reachable.add(Policies.block(Policies.single(address), List.of())));
        return List.of(policy);
    }

    private Optional<KeyReference> kubeconfig() {
        return elsewhere().map(KubeVirtPlatform.Credentials::infraKubeConfigSecret);
    }

    private Optional<KubeVirtPlatform.Credentials> elsewhere() {
        return Optional.ofNullable(cluster.getSpec().platform().kubevirt()).map(KubeVirtPlatform::credentials);
    }
}
