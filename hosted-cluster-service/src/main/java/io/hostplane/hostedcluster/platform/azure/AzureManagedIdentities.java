package io.hostplane.hostedcluster.platform.azure;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.Kms;
import io.hostplane.api.v1beta1.platform.AzureAuthentication;
import io.hostplane.api.v1beta1.platform.AzurePlatform;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Manifests;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Pods;
import io.hostplane.hostedcluster.platform.spi.PlatformSpecs;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.hostedcluster.resource.Identities;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/**
 * Each controller mounts its certificate from a key vault, through the Secrets Store CSI driver.
 *
 * @param vaultReader the client ID that the driver reads the vault as; empty for the node's own
 */
record AzureManagedIdentities(
        HostedCluster cluster, AzurePlatform azure, AzureAuthentication.ControlPlane identities, String vaultReader)
        implements AzureIdentities {
    private static final String OPERATOR = "managed-azure-cpo";
    private static final String PROVIDER = "managed-azure-nodepool-management";
    private static final String KMS = "managed-azure-kms";
    private static final String CERTIFICATES = "/mnt/certs";
    private static final Map<String, String> CLOUDS =
            Map.of("AzurePublicCloud", "public", "AzureUSGovernmentCloud", "usgovernment", "AzureChinaCloud", "china");

    @Override
    public void check() {
        if (!CLOUDS.containsKey(azure.cloud())) {
            throw Problem.unsupported(
                    "spec.platform.azure.cloud is %s, and managed identities work in %s. Use workload identities."
                            .formatted(azure.cloud(), String.join(", ", new TreeSet<>(CLOUDS.keySet()))));
        }
        PlatformSpecs.kms(cluster)
                .map(Kms::azure)
                .ifPresent(kms -> PlatformSpecs.require(
                        kms.kms(), "spec.secretEncryption.kms.azure.kms", "the cluster uses managed identities"));
    }

    @Override
    public List<HasMetadata> credentials(Map<String, String> common) {
        List<HasMetadata> objects = new ArrayList<>();
        objects.add(Identities.secret(cluster, NETWORK_SECRET, common));
        objects.add(fromVault(OPERATOR, identities.controlPlaneOperator()));
        objects.add(fromVault(PROVIDER, identities.nodePoolManagement()));
        kmsIdentity().ifPresent(identity -> objects.add(fromVault(KMS, identity)));
        return objects;
    }

    @Override
    public void describeProvider(ObjectNode identity) {
        identity.put("type", "UserAssignedIdentityCredential")
                .put("clientID", "")
                .put("userAssignedIdentityCredentialsCloudType", CLOUDS.get(azure.cloud()))
                .put("userAssignedIdentityCredentialsPath", path(identities.nodePoolManagement()));
    }

    @Override
    public void describeKms(ObjectNode configuration) {
        kmsIdentity().ifPresent(identity -> configuration.put("aadMSIDataPlaneIdentityPath", path(identity)));
    }

    @Override
    public void adaptProvider(PodSpec pod) {
        Pods.addVariable(pod, "ARO_HCP_KEY_VAULT_USER_CLIENT_ID", vaultReader);
        Pods.mount(pod, volume("nodepool-management-cert", PROVIDER), CERTIFICATES);
    }

    @Override
    public void adaptOperator(PodSpec pod, List<PolicyRule> rules) {
        rules.addAll(Manifests.rules("secret-provider-classes"));
        Pods.addVariable(pod, "MANAGED_SERVICE", "ARO-HCP");
        Pods.addVariable(pod, "ARO_HCP_KEY_VAULT_USER_CLIENT_ID", vaultReader);
        Pods.mount(pod, volume("cpo-cert", OPERATOR), CERTIFICATES);
        if (kmsIdentity().isPresent()) {
            Pods.mount(pod, volume("kms-cert", KMS), "/mnt/kms");
        }
    }

    private ExternalResource fromVault(String name, AzureAuthentication.ManagedIdentity identity) {
        // The driver reads YAML within YAML. JSON is YAML, and keeps the user's text as text.
        ObjectNode certificate = JsonNodeFactory.instance
                .objectNode()
                .put("objectName", identity.credentialsSecretName())
                .put("objectEncoding", identity.objectEncoding())
                .put("objectType", "secret");
        ObjectNode objects = JsonNodeFactory.instance.objectNode();
        objects.putArray("array").add(certificate.toString());

        ExternalResource providerClass = new ExternalResource.SecretProviderClass();
        providerClass
                .start(Identities.inControlPlane(cluster, name))
                .put("provider", "azure")
                .putObject("parameters")
                .put("usePodIdentity", "false")
                .put("useVMManagedIdentity", "true")
                .put("userAssignedIdentityID", vaultReader)
                .put("keyvaultName", identities.managedIdentitiesKeyVault().name())
                .put("tenantId", identities.managedIdentitiesKeyVault().tenantID())
                .put("objects", objects.toString());
        return providerClass;
    }

    private static Volume volume(String name, String providerClass) {
        return new VolumeBuilder()
                .withName(name)
                .withNewCsi()
                .withDriver("secrets-store.csi.k8s.io")
                .withReadOnly(true)
                .addToVolumeAttributes("secretProviderClass", providerClass)
                .endCsi()
                .build();
    }

    private static String path(AzureAuthentication.ManagedIdentity identity) {
        return CERTIFICATES + "/" + identity.credentialsSecretName();
    }

    private Optional<AzureAuthentication.ManagedIdentity> kmsIdentity() {
        return PlatformSpecs.kms(cluster).map(Kms::azure).map(Kms.Azure::kms);
    }
}
