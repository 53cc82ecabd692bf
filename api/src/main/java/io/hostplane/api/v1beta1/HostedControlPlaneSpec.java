package io.hostplane.api.v1beta1;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Toleration;
import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Immutable;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Permanent;
import io.hostplane.api.schema.Required;
import io.hostplane.api.schema.Size;
import io.hostplane.api.v1beta1.configuration.ClusterConfiguration;
import io.hostplane.api.v1beta1.operator.OperatorConfiguration;
import io.hostplane.api.v1beta1.reference.KeyReference;
import io.hostplane.api.v1beta1.reference.NameReference;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Model("A HostedCluster's spec, with references that point into the control-plane namespace.")
@ClusterRules
public record HostedControlPlaneSpec(
        @Doc("The release to run.") @Length(max = 255) String releaseImage,

        @Doc("A release for the control plane alone.") @Length(max = 255) @Nullable
        String controlPlaneReleaseImage,

        @Doc("Where to write the admin kubeconfig.") @Nullable
        KeyReference kubeconfig,

        Platform platform,

        @Doc("A Secret whose entry '.dockerconfigjson' holds registry credentials.")
        NameReference pullSecret,

        @Doc("How each service of the control plane is published.") @Size(max = 6)
        List<ServicePublishing> services,

        @Required(false) Networking networking,
        Etcd etcd,

        @Doc("Whether control-plane components are replicated.") @Immutable @Default("HighlyAvailable")
        AvailabilityPolicy controllerAvailabilityPolicy,

        @Doc("Whether add-ons in the guest are replicated.") @Default("SingleReplica")
        AvailabilityPolicy infrastructureAvailabilityPolicy,

        @Doc("The issuer of service-account tokens.") @Length(max = 255)
        String issuerURL,

        @Doc("A Secret whose entry 'key' signs service-account tokens, and whose optional"
                + " 'old-key.pub' still verifies them.")
        @Nullable
        NameReference serviceAccountSigningKey,

        @Permanent @Nullable SecretEncryption secretEncryption,

        @Doc("Names the cluster's infrastructure.") @Length(max = 255)
        String infraID,

        @Doc("A UUID that identifies the cluster.") @Length(max = 255) @Nullable
        String clusterID,

        Dns dns,

        @Doc("A Secret whose entry 'id_rsa.pub' may log in to workers.")
        NameReference sshKey,

        @Doc("A ConfigMap whose entry 'ca-bundle.crt' holds more CAs to trust.") @Nullable
        NameReference additionalTrustBundle,

        @Doc("A Secret whose entry 'webhook-kubeconfig' receives audit events.") @Nullable
        NameReference auditWebhook,

        @Doc("Another DNS name of the API server.") @DomainOrEmpty @Nullable
        String kubeAPIServerDNSName,

        @Doc("true, or an RFC 3339 time until which nothing is reconciled.") @Length(max = 255) @Nullable
        String pausedUntil,

        @Doc("Whether only FIPS-validated cryptography may run.") @Nullable
        Boolean fips,

        @Doc("Labels of every control-plane pod.") @Size(max = 20) @Nullable
        Map<String, String> labels,

        @Doc("The management nodes that may run control-plane pods.") @Nullable
        Map<String, String> nodeSelector,

        @Doc("Tolerations of every control-plane pod.") @Size(max = 25) @Nullable
        List<Toleration> tolerations,

        @Doc("Mirrors of image repositories.") @Size(max = 255) @Nullable
        List<ImageContentSource> imageContentSources,

        @Doc("The OpenShift update channel.") @Length(max = 255) @Nullable
        String channel,

        @Doc("The URL of the OpenShift update service.") @Nullable
        String updateService,

        @Doc("Where OpenShift operator catalogs run.") @OneOf({"management", "guest"}) @Default("management")
        String olmCatalogPlacement,

        @Nullable Autoscaling autoscaling,
        @Nullable AutoNode autoNode,
        @Default("{}") @Nullable Capabilities capabilities,
        @Nullable ClusterConfiguration configuration,
        @Nullable OperatorConfiguration operatorConfiguration,
        @Nullable Monitoring monitoring) {
    public HostedControlPlaneSpec {
        networking = requireNonNullElse(networking, Networking.DEFAULT);
    }
}
