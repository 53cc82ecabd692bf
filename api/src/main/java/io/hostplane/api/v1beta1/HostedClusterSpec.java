package io.hostplane.api.v1beta1;

import static io.hostplane.api.schema.Syntax.DNS_LABEL;
import static io.hostplane.api.schema.Syntax.UUID;

import io.fabric8.kubernetes.api.model.Toleration;
import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Immutable;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Permanent;
import io.hostplane.api.schema.Required;
import io.hostplane.api.schema.Rule;
import io.hostplane.api.schema.Size;
import io.hostplane.api.v1beta1.configuration.ClusterConfiguration;
import io.hostplane.api.v1beta1.operator.OperatorConfiguration;
import io.hostplane.api.v1beta1.reference.NameReference;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Model("The cluster that you ask for.")
@ClusterRules
@Rule(
        value = "self.platform.type == 'IBMCloud' || self.services == oldSelf.services",
        message = "services is immutable")
@Rule(
        value = "self.platform.type != 'Azure'"
                + " || ['Ignition', 'Konnectivity'].all(name, self.services.exists(s, s.service == name"
                + " && s.servicePublishingStrategy.type == 'Route'))",
        message = "on Azure, publish Ignition and Konnectivity with type Route")
@Rule(
        value = "self.platform.type != 'Azure' || self.services.exists(s, s.service == 'OAuthServer'"
                + " && (s.servicePublishingStrategy.type == 'Route'"
                + " || s.servicePublishingStrategy.type == 'LoadBalancer'"
                + " && self.platform.?azure.azureAuthenticationConfig.workloadIdentities.hasValue()))",
        message = "on Azure, publish OAuthServer with type Route; workload identities also allow LoadBalancer")
@Rule(
        value = "!self.?configuration.apiServer.servingCerts.namedCertificates.hasValue()"
                + " || self.services.all(s, s.service != 'APIServer'"
                + " || !has(s.servicePublishingStrategy.loadBalancer)"
                + " || self.configuration.apiServer.servingCerts.namedCertificates.all(c, !has(c.names)"
                + " || c.names.all(name, has(s.servicePublishingStrategy.loadBalancer.hostname)"
                + " && name != s.servicePublishingStrategy.loadBalancer.hostname)))",
        message = "the APIServer's loadBalancer needs a hostname that is not among the names of namedCertificates")
@Rule(
        value = "!self.?operatorConfiguration.clusterNetworkOperator.ovnKubernetesConfig.hasValue()"
                + " || self.networking.networkType == 'OVNKubernetes'",
        message = "ovnKubernetesConfig needs networking.networkType: OVNKubernetes")
public record HostedClusterSpec(
        @Doc("The release to run.") Release release,

        @Doc("A release for the control plane alone.") @Nullable
        Release controlPlaneRelease,

        Platform platform,

        @Doc("A Secret whose entry '.dockerconfigjson' holds registry credentials.")
        NameReference pullSecret,

        @Doc("How each service of the control plane is published.") @Size(max = 6)
        List<ServicePublishing> services,

        @Required @Default(HostedClusterSpec.DEFAULT_NETWORKING)
        Networking networking,

        @Required @Default(HostedClusterSpec.DEFAULT_ETCD) Etcd etcd,

        @Doc("Whether control-plane components are replicated.") @Immutable @Default("HighlyAvailable")
        AvailabilityPolicy controllerAvailabilityPolicy,

        @Doc("Whether add-ons in the guest are replicated.") @Default("SingleReplica")
        AvailabilityPolicy infrastructureAvailabilityPolicy,

        @Doc("The issuer of service-account tokens.")
        @Length(max = 255)
        @Immutable
        @Rule(value = "isURL(self)", message = "must be an absolute URL")
        @Default("https://kubernetes.default.svc")
        String issuerURL,

        @Doc("A Secret whose entry 'key' signs service-account tokens, and whose optional"
                + " 'old-key.pub' still verifies them.")
        @Nullable
        NameReference serviceAccountSigningKey,

        @Permanent @Nullable SecretEncryption secretEncryption,

        @Doc("Names the cluster's infrastructure. Filled in when unset.")
        @Length(min = 1, max = 253)
        @Immutable(unlessEmpty = true)
        @Matches(value = "^" + DNS_LABEL + "$", message = "must be lower-case letters and digits, with dashes between")
        @Nullable
        String infraID,

        @Doc("A UUID that identifies the cluster. Filled in when unset.")
        @Length(min = 36, max = 36)
        @Immutable(unlessEmpty = true)
        @Matches(value = UUID, message = "must be a UUID")
        @Nullable
        String clusterID,

        @Nullable Dns dns,

        @Doc("A Secret whose entry 'id_rsa.pub' may log in to workers.") @Nullable
        NameReference sshKey,

        @Doc("A ConfigMap whose entry 'ca-bundle.crt' holds more CAs to trust.") @Nullable
        NameReference additionalTrustBundle,

        @Doc("A Secret whose entry 'webhook-kubeconfig' receives audit events.") @Nullable
        NameReference auditWebhook,

        @Doc("Another DNS name of the API server.") @DomainOrEmpty @Nullable
        String kubeAPIServerDNSName,

        @Doc("true, or an RFC 3339 time until which nothing is reconciled.")
        @Length(min = 4, max = 35)
        @PauseSyntax
        @Nullable
        String pausedUntil,

        @Doc("Whether only FIPS-validated cryptography may run.") @Immutable @Nullable
        Boolean fips,

        @Doc("Labels of every control-plane pod.") @Size(max = 20) @Nullable
        Map<String, String> labels,

        @Doc("The management nodes that may run control-plane pods.")
        @Rule(value = "size(self) <= 20", message = "may have 20 entries at most")
        @Nullable
        Map<String, String> nodeSelector,

        @Doc("Tolerations of every control-plane pod.") @Size(max = 25) @Nullable
        List<Toleration> tolerations,

        @Doc("Mirrors of image repositories.") @Size(max = 255) @Nullable
        List<ImageContentSource> imageContentSources,

        @Doc("The OpenShift update channel.") @Length(min = 1, max = 100) @Nullable
        String channel,

        @Doc("The URL of the OpenShift update service.")
        @Rule(value = "isURL(self)", message = "must be an absolute URL")
        @Nullable
        String updateService,

        @Doc("Where OpenShift operator catalogs run.") @OneOf({"management", "guest"}) @Immutable @Default("management")
        String olmCatalogPlacement,

        @Nullable Autoscaling autoscaling,
        @Nullable AutoNode autoNode,
        @Default("{}") @Nullable Capabilities capabilities,
        @Nullable ClusterConfiguration configuration,
        @Nullable OperatorConfiguration operatorConfiguration,
        @Nullable Monitoring monitoring) {
    static final String DEFAULT_NETWORKING = """
            {"networkType": "OVNKubernetes",
             "clusterNetwork": [{"cidr": "10.132.0.0/14"}], "serviceNetwork": [{"cidr": "172.31.0.0/16"}]}""";
    static final String DEFAULT_ETCD = """
            {"managementType": "Managed",
             "managed": {"storage": {"type": "PersistentVolume", "persistentVolume": {"size": "8Gi"}}}}""";
}
