package io.hostplane.hostedcluster.platform.azure;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.Kms;
import io.hostplane.api.v1beta1.platform.AzureAuthentication;
import io.hostplane.api.v1beta1.platform.AzurePlatform;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.flavour.openshift.manifest.ImageChoice;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Manifests;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Policies;
import io.hostplane.hostedcluster.fleet.OpenShiftProperties;
import io.hostplane.hostedcluster.platform.spi.ClusterPlatform;
import io.hostplane.hostedcluster.platform.spi.Infrastructure;
import io.hostplane.hostedcluster.platform.spi.PlatformSpecs;
import io.hostplane.hostedcluster.platform.spi.Provider;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.hostedcluster.resource.Identities;
import io.hostplane.hostedcluster.resource.Minor;
import io.hostplane.support.network.ManagementNetwork;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Microsoft Azure. How its controllers authenticate is up to an {@link AzureIdentities}. */
public record AzureClusterPlatform(HostedCluster cluster, OpenShiftProperties properties) implements ClusterPlatform {
    private static final String KMS_SECRET = "azure-kms-config";
    public static final List<String> SECRETS = List.of(
            AzureIdentities.NETWORK_SECRET,
            AzureWorkloadIdentities.INGRESS_SECRET,
            AzureWorkloadIdentities.REGISTRY_SECRET,
            KMS_SECRET);

    private static final String AUTHENTICATION = "spec.platform.azure.azureAuthenticationConfig";
    private static final Pattern VNET = Pattern.compile(
            "/?subscriptions/[^/]+/resourceGroups/([^/]+)/providers/Microsoft\\.Network/virtualNetworks/([^/]+)",
            Pattern.CASE_INSENSITIVE);

    @Override
    public String name() {
        return "Azure";
    }

    @Override
    public void check() {
        if (Optional.ofNullable(azure().privateAccess())
                .filter(access -> access.type().equals("PrivateLink"))
                .isPresent()) {
            throw Problem.unsupported(
                    "spec.platform.azure.private asks for a Private Link service, which Hostplane does not make. Use the topology Public.");
        }
        vnet();
        identities().check();
    }

    @Override
    public List<Class<? extends ExternalResource>> kinds() {
        return List.of(ExternalResource.AzureClusterIdentity.class, ExternalResource.AzureCluster.class);
    }

    @Override
    public List<ExternalResource> infrastructure(Addresses addresses) {
        String name = cluster.getMetadata().getName();
        String namespace = Names.controlPlaneNamespace(cluster);
        ExternalResource identity = new ExternalResource.AzureClusterIdentity();
        ObjectNode who =
                identity.start(Identities.inControlPlane(cluster, name)).put("tenantID", azure().tenantID());
        who.putObject("allowedNamespaces").putArray("list").add(namespace);
        identities().describeProvider(who);

        ExternalResource azureCluster = new ExternalResource.AzureCluster();
        ObjectNode spec = Infrastructure.external(azureCluster, cluster, addresses)
                .put("location", azure().location())
                .put("resourceGroup", azure().resourceGroup())
                .put("subscriptionID", azure().subscriptionID());
        spec.putObject("identityRef").put("namespace", namespace).put("name", name);
        Matcher vnet = vnet();
        spec.withObject("/networkSpec/vnet")
                .put("id", azure().vnetID())
                .put("resourceGroup", vnet.group(1))
                .put("name", vnet.group(2));
        spec.withObject("/networkSpec/nodeOutboundLB")
                .put("name", Identities.infraId(cluster))
                .putObject("backendPool")
                .put("name", Identities.infraId(cluster));
        return List.of(identity, azureCluster);
    }

    @Override
    public List<HasMetadata> operatorCredentials() {
        Map<String, String> common = Map.of(
                "azure_region", azure().location(),
                "azure_resource_prefix", cluster.getMetadata().getName() + "-" + Identities.infraId(cluster),
                "azure_resourcegroup", azure().resourceGroup(),
                "azure_subscription_id", azure().subscriptionID(),
                "azure_tenant_id", azure().tenantID());
        return Stream.concat(
                        PlatformSpecs.kms(cluster).map(Kms::azure).map(kms -> kmsConfiguration()).stream(),
                        identities().credentials(common).stream())
                .toList();
    }

    @Override
    public Optional<Provider> provider(Minor version) {
        PodSpec pod = Manifests.pod("provider-azure");
        identities().adaptProvider(pod);
        return Optional.of(new Provider(
                pod, new ImageChoice("capi-provider-azure-image", "azure-cluster-api-controllers"), List.of()));
    }

    @Override
    public void adaptOperator(PodSpec pod, List<PolicyRule> rules) {
        identities().adaptOperator(pod, rules);
    }

    @Override
    public List<NetworkPolicy> networkPolicies(Supplier<ManagementNetwork> network, boolean labelsManagementClients) {
        return List.of(Policies.withWayOut(cluster, "private-router", network.get()));
    }

    @Override
    public boolean wantsSharedRouter() {
        return Optional.ofNullable(cluster.getSpec().platform().azure())
                .filter(azure -> azure.azureAuthenticationConfig().managedIdentities() != null
                        && !"Private".equals(azure.topology()))
                .isPresent();
    }

    @Override
    public boolean hasOwnRouter(boolean namedRoute) {
        return namedRoute || "Private".equals(azure().topology()) || identities() instanceof AzureManagedIdentities;
    }

    private HasMetadata kmsConfiguration() {
        ObjectNode configuration = JsonNodeFactory.instance
                .objectNode()
                .put("cloud", azure().cloud())
                .put("tenantId", azure().tenantID())
                .put("subscriptionId", azure().subscriptionID())
                .put("resourceGroup", azure().resourceGroup())
                .put("location", azure().location())
                .put("loadBalancerName", Identities.infraId(cluster))
                .put("loadBalancerSku", "standard")
                .put("cloudProviderBackoff", true)
                .put("cloudProviderBackoffDuration", 6)
                .put("disableOutboundSNAT", true)
                .put("useInstanceMetadata", false)
                .put("useManagedIdentityExtension", false);
        identities().describeKms(configuration);
        return Identities.secret(cluster, KMS_SECRET, Map.of("cloud.conf", configuration.toString()));
    }

    private Matcher vnet() {
        Matcher parts = VNET.matcher(azure().vnetID());
        if (!parts.matches()) {
            throw Problem.invalid(
                    "spec.platform.azure.vnetID is not the ID of a virtual network. Write it as /subscriptions/<id>/resourceGroups/<group>/providers/Microsoft.Network/virtualNetworks/<name>.");
        }
        return parts;
    }

    private AzureIdentities identities() {
        AzureAuthentication authentication = azure().azureAuthenticationConfig();
        String why = "azureAuthenticationConfigType asks for it";
        return switch (authentication.azureAuthenticationConfigType()) {
            case WORKLOAD_IDENTITIES ->
                new AzureWorkloadIdentities(
                        cluster,
                        azure(),
                        PlatformSpecs.require(
                                authentication.workloadIdentities(), AUTHENTICATION + ".workloadIdentities", why));
            case MANAGED_IDENTITIES ->
                new AzureManagedIdentities(
                        cluster,
                        azure(),
                        PlatformSpecs.require(
                                        authentication.managedIdentities(), AUTHENTICATION + ".managedIdentities", why)
                                .controlPlane(),
                        requireNonNullElse(properties.azureKeyVaultClientId(), ""));
        };
    }

    private AzurePlatform azure() {
        return PlatformSpecs.ofPlatform(cluster.getSpec().platform().azure(), this);
    }
}
