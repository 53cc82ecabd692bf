package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.crd.generator.annotation.PreserveUnknownFields;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.api.model.Toleration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A HostedCluster's spec, with references that point into the control-plane namespace. */
@Model
@ValidationRule(
        value = "size(self.services) >= (self.platform.type == 'IBMCloud' ? 3 : 4)",
        message = "services needs APIServer, Ignition, Konnectivity and OAuthServer")
@ValidationRule(
        value = "!has(oldSelf.secretEncryption) || has(self.secretEncryption)",
        message = "secretEncryption cannot be removed")
public record HostedControlPlaneSpec(
        @JsonPropertyDescription("The release to run.") @Required
        String releaseImage,

        @JsonPropertyDescription("A release for the control plane alone.") @Nullable
        String controlPlaneReleaseImage,

        @JsonPropertyDescription("Where to write the admin kubeconfig.") @Nullable
        KeyReference kubeconfig,

        @JsonPropertyDescription("The infrastructure that workers run on.") @Required
        Platform platform,

        @JsonPropertyDescription("A Secret whose entry '.dockerconfigjson' holds registry credentials.") @Required
        NameReference pullSecret,

        @JsonPropertyDescription("How each service of the control plane is published.") @Size(max = 6) @Required
        List<ServicePublishing> services,

        @JsonPropertyDescription("The address ranges of the cluster.") @Default("{}")
        Networking networking,

        @JsonPropertyDescription("Where the cluster's data is stored.") @Required
        Etcd etcd,

        @JsonPropertyDescription("Whether control-plane components are replicated.")
        @ValidationRule(value = "self == oldSelf", message = "controllerAvailabilityPolicy is immutable")
        @Default("HighlyAvailable")
        AvailabilityPolicy controllerAvailabilityPolicy,

        @JsonPropertyDescription("Whether add-ons in the guest are replicated.") @Default("SingleReplica")
        AvailabilityPolicy infrastructureAvailabilityPolicy,

        @JsonPropertyDescription("The issuer of service-account tokens.") @Size(max = 255) @Required
        String issuerURL,

        @JsonPropertyDescription(
                "A Secret whose entry 'key' signs service-account tokens, and whose optional 'old-key.pub' still verifies them.")
        @Nullable
        NameReference serviceAccountSigningKey,

        @JsonPropertyDescription("How Secrets are encrypted in etcd.") @Nullable
        SecretEncryption secretEncryption,

        @JsonPropertyDescription("Names the cluster's infrastructure.") @Size(max = 253) @Required
        String infraID,

        @JsonPropertyDescription("A UUID that identifies the cluster.") @Size(max = 36) @Nullable
        String clusterID,

        @JsonPropertyDescription("The domain of the cluster's ingress.") @Required
        Dns dns,

        @JsonPropertyDescription("A Secret whose entry 'id_rsa.pub' may log in to workers.") @Required
        NameReference sshKey,

        @JsonPropertyDescription("A ConfigMap whose entry 'ca-bundle.crt' holds more CAs to trust.") @Nullable
        NameReference additionalTrustBundle,

        @JsonPropertyDescription("A Secret whose entry 'webhook-kubeconfig' receives audit events.") @Nullable
        NameReference auditWebhook,

        @JsonPropertyDescription("Another DNS name of the API server.") @Size(max = 253) @Nullable
        String kubeAPIServerDNSName,

        @JsonPropertyDescription("true, or an RFC 3339 time until which nothing is reconciled.")
        @Size(max = 35)
        @Nullable
        String pausedUntil,

        @JsonPropertyDescription("Whether only FIPS-validated cryptography may run.")
        @ValidationRule(value = "self == oldSelf", message = "fips is immutable")
        @Nullable
        Boolean fips,

        @JsonPropertyDescription("Labels of every control-plane pod.") @Nullable
        Map<String, String> labels,

        @JsonPropertyDescription("The management nodes that may run control-plane pods.") @Nullable
        Map<String, String> nodeSelector,

        @JsonPropertyDescription("Tolerations of every control-plane pod.") @Size(max = 25) @Nullable
        List<Toleration> tolerations,

        @JsonPropertyDescription("Mirrors of image repositories.") @Size(max = 255) @Nullable
        List<ImageContentSource> imageContentSources,

        @JsonPropertyDescription("The OpenShift update channel.") @Size(max = 100) @Nullable
        String channel,

        @JsonPropertyDescription("The URL of the OpenShift update service.") @Nullable
        String updateService,

        @JsonPropertyDescription("Where OpenShift operator catalogs run.")
        @Pattern("^(management|guest)$")
        @Default("management")
        String olmCatalogPlacement,

        @JsonPropertyDescription("Settings of the cluster autoscaler.") @PreserveUnknownFields @Nullable
        JsonNode autoscaling,

        @JsonPropertyDescription("Settings of automatic node provisioning.") @PreserveUnknownFields @Nullable
        JsonNode autoNode,

        @JsonPropertyDescription("Optional OpenShift components.") @PreserveUnknownFields @Nullable
        JsonNode capabilities,

        @JsonPropertyDescription("Cluster-wide settings of the guest.") @PreserveUnknownFields @Nullable
        JsonNode configuration,

        @JsonPropertyDescription("Settings of OpenShift's operators.") @PreserveUnknownFields @Nullable
        JsonNode operatorConfiguration,

        @JsonPropertyDescription("Settings of control-plane metrics.") @PreserveUnknownFields @Nullable
        JsonNode monitoring) {}
