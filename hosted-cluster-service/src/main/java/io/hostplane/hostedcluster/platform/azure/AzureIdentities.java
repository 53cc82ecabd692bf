package io.hostplane.hostedcluster.platform.azure;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import java.util.List;
import java.util.Map;

/** One of the two ways in which the controllers of an Azure cluster authenticate. */
sealed interface AzureIdentities permits AzureWorkloadIdentities, AzureManagedIdentities {
    String NETWORK_SECRET = "cloud-network-config-controller-creds";

    /** Throws a {@link Problem} if the rest of the spec does not go with this way. */
    void check();

    /** Returns the credentials, given the entries that every credentials Secret has. */
    List<HasMetadata> credentials(Map<String, String> common);

    /** Completes the spec of the AzureClusterIdentity. */
    void describeProvider(ObjectNode identity);

    /** Completes the configuration of the KMS plugin. */
    void describeKms(ObjectNode configuration);

    void adaptProvider(PodSpec pod);

    void adaptOperator(PodSpec pod, List<PolicyRule> rules);
}
