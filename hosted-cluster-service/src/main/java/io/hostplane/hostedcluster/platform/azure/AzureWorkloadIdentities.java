package io.hostplane.hostedcluster.platform.azure;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.hostplane.api.v1beta1.Capabilities;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.Kms;
import io.hostplane.api.v1beta1.platform.AzureAuthentication;
import io.hostplane.api.v1beta1.platform.AzurePlatform;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Pods;
import io.hostplane.hostedcluster.platform.spi.PlatformSpecs;
import io.hostplane.hostedcluster.resource.Identities;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Each controller exchanges a token of the guest for its identity. */
record AzureWorkloadIdentities(
        HostedCluster cluster, AzurePlatform azure, AzureAuthentication.WorkloadIdentities identities)
        implements AzureIdentities {
    static final String INGRESS_SECRET = "azure-ingress-credentials";
    static final String REGISTRY_SECRET = "azure-image-registry-credentials";

    @Override
    public void check() {
        PlatformSpecs.kms(cluster)
                .map(Kms::azure)
                .ifPresent(kms -> PlatformSpecs.require(
                        kms.workloadIdentity(),
                        "spec.secretEncryption.kms.azure.workloadIdentity",
                        "the cluster uses workload identities"));
    }

    @Override
    public List<HasMetadata> credentials(Map<String, String> common) {
        List<String> disabled = Optional.ofNullable(cluster.getSpec().capabilities())
                .map(Capabilities::disabled)
                .orElse(List.of());
        List<HasMetadata> secrets = new ArrayList<>();
        secrets.add(secret(NETWORK_SECRET, identities.network(), common));
        if (!disabled.contains("Ingress")) {
            secrets.add(secret(INGRESS_SECRET, identities.ingress(), common));
        }
        if (!disabled.contains("ImageRegistry")) {
            secrets.add(secret(REGISTRY_SECRET, identities.imageRegistry(), common));
        }
        return secrets;
    }

    @Override
    public void describeProvider(ObjectNode identity) {
        identity.put("type", "WorkloadIdentity")
                .put("clientID", identities.nodePoolManagement().clientID());
    }

    @Override
    public void describeKms(ObjectNode configuration) {
        configuration.put("useWorkloadIdentityExtension", true);
    }

    @Override
    public void adaptProvider(PodSpec pod) {
        actAs(pod, identities.nodePoolManagement());
        Container minter = Pods.addTokenMinter(pod, "capi-provider", "--kubeconfig=/etc/kubernetes/kubeconfig");
        Pods.mount(minter, "svc-kubeconfig", "/etc/kubernetes");
    }

    @Override
    public void adaptOperator(PodSpec pod, List<PolicyRule> rules) {
        Optional.ofNullable(identities.controlPlaneOperator()).ifPresent(identity -> actAs(pod, identity));
        Pods.addOperatorTokenMinter(pod, cluster);
    }

    private void actAs(PodSpec pod, AzureAuthentication.WorkloadIdentity identity) {
        Pods.addVariable(pod, "AZURE_FEDERATED_TOKEN_FILE", Pods.TOKEN_FILE);
        Pods.addVariable(pod, "AZURE_CLIENT_ID", identity.clientID());
        Pods.addVariable(pod, "AZURE_TENANT_ID", azure.tenantID());
    }

    private Secret secret(String name, AzureAuthentication.WorkloadIdentity identity, Map<String, String> common) {
        Map<String, String> entries = new HashMap<>(common);
        entries.put("azure_client_id", identity.clientID());
        entries.put("azure_federated_token_file", Pods.TOKEN_FILE);
        return Identities.secret(cluster, name, entries);
    }
}
