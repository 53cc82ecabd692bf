package io.hostplane.hostedcluster.platform.aws;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.Kms;
import io.hostplane.api.v1beta1.platform.AwsPlatform;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.flavour.openshift.manifest.ImageChoice;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Manifests;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Pods;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Policies;
import io.hostplane.hostedcluster.fleet.OpenShiftProperties;
import io.hostplane.hostedcluster.platform.aws.account.AwsProperties;
import io.hostplane.hostedcluster.platform.spi.ClusterPlatform;
import io.hostplane.hostedcluster.platform.spi.Infrastructure;
import io.hostplane.hostedcluster.platform.spi.PlatformSpecs;
import io.hostplane.hostedcluster.platform.spi.Provider;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.hostedcluster.resource.Identities;
import io.hostplane.hostedcluster.resource.Minor;
import io.hostplane.support.network.ManagementNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Amazon Web Services. Each controller assumes a role of its own, with a token of the guest. */
public record AwsClusterPlatform(HostedCluster cluster, OpenShiftProperties properties) implements ClusterPlatform {
    private static final String OPERATOR_SECRET = "control-plane-operator-creds";
    private static final String KMS_SECRET = "kms-creds";
    private static final List<Credential> CREDENTIALS = List.of(
            new Credential(
                    "cloud-controller-creds", "kubeCloudControllerARN", AwsPlatform.Roles::kubeCloudControllerARN),
            new Credential("node-management-creds", "nodePoolManagementARN", AwsPlatform.Roles::nodePoolManagementARN),
            new Credential(OPERATOR_SECRET, "controlPlaneOperatorARN", AwsPlatform.Roles::controlPlaneOperatorARN),
            new Credential("cloud-network-config-controller-creds", "networkARN", AwsPlatform.Roles::networkARN),
            new Credential("ebs-cloud-credentials", "storageARN", AwsPlatform.Roles::storageARN));
    public static final List<String> SECRETS = Stream.concat(
                    CREDENTIALS.stream().map(Credential::secret), Stream.of(KMS_SECRET))
            .toList();

    /** A value must not contain a line break: the next line of a credentials file could name a command to run. */
    private static final Pattern WORD = Pattern.compile("\\p{Graph}+");

    private record Credential(String secret, String field, Function<AwsPlatform.Roles, String> role) {}

    @Override
    public String name() {
        return "AWS";
    }

    @Override
    public boolean runsKubernetesFlavour() {
        return true;
    }

    @Override
    public void check() {
        if (aws().hasPrivateEndpoint()) {
            if (Flavour.of(cluster) == Flavour.KUBERNETES) {
                throw Problem.unsupported(
                        "spec.platform.aws.endpointAccess asks for a private endpoint, which only an OpenShift release has. Set it to Public.");
            }
            if (properties.privatePlatform() != OpenShiftProperties.PrivatePlatform.AWS) {
                throw Problem.unsupported(
                        "spec.platform.aws.endpointAccess asks for a private endpoint, and those are switched off. Set it to Public, or hostplane.openshift.private-platform to aws.");
            }
        }
        requireWord("spec.platform.aws.region", aws().region());
        if (Flavour.of(cluster) == Flavour.OPENSHIFT) {
            CREDENTIALS.forEach(credential -> requireWord(
                    "spec.platform.aws.rolesRef." + credential.field(),
                    credential.role().apply(aws().rolesRef())));
            kmsRole().ifPresent(role -> requireWord("spec.secretEncryption.kms.aws.auth.awsKms", role));
        }
    }

    /** A cluster's VPC endpoint finds endpoint services in its own region alone. */
    @Override
    public void checkAccount(AwsProperties account) {
        if (aws().hasPrivateEndpoint() && !aws().region().equals(account.region())) {
            throw Problem.unsupported(
                    "spec.platform.aws.region is %s, and this management cluster makes private endpoints in %s alone. Create the cluster in that region, or set spec.platform.aws.endpointAccess to Public."
                            .formatted(aws().region(), account.region()));
        }
    }

    /** The cloud provider finds a cluster's resources by this tag. */
    @Override
    public void adaptForControlPlane(ObjectNode platform) {
        ArrayNode tags = platform.withArray("/aws/resourceTags");
        tags.valueStream()
                .filter(tag -> tag.path("key").asText().equals(ownerTag()))
                .findFirst()
                .map(ObjectNode.class::cast)
                .orElseGet(() -> tags.addObject().put("key", ownerTag()))
                .put("value", "owned");
    }

    @Override
    public List<Class<? extends ExternalResource>> kinds() {
        return List.of(ExternalResource.AwsCluster.class);
    }

    @Override
    public List<ExternalResource> infrastructure(Addresses addresses) {
        ExternalResource awsCluster = new ExternalResource.AwsCluster();
        ObjectNode spec =
                Infrastructure.external(awsCluster, cluster, addresses).put("region", aws().region());
        Optional.ofNullable(aws().cloudProviderConfig())
                .ifPresent(network -> spec.withObject("/network/vpc").put("id", network.vpc()));
        ObjectNode tags = spec.putObject("additionalTags");
        requireNonNullElse(aws().resourceTags(), List.<AwsPlatform.Tag>of())
                .forEach(tag -> tags.put(tag.key(), tag.value()));
        tags.put(ownerTag(), "owned");
        return List.of(awsCluster);
    }

    @Override
    public List<HasMetadata> operatorCredentials() {
        return Stream.concat(
                        CREDENTIALS.stream()
                                .map(credential -> assuming(
                                        credential.secret(), credential.role().apply(aws().rolesRef()))),
                        kmsRole().map(role -> assuming(KMS_SECRET, role)).stream())
                .toList();
    }

    @Override
    public Optional<Provider> provider(Minor version) {
        PodSpec pod = Manifests.pod("provider-aws");
        Pods.addArguments(pod, "--feature-gates=EKS=false" + (version.isAtLeast(4, 16) ? ",ROSA=false" : ""));
        return Optional.of(new Provider(
                pod, new ImageChoice("capi-provider-aws-image", "aws-cluster-api-controllers"), List.of()));
    }

    @Override
    public void adaptOperator(PodSpec pod, List<PolicyRule> rules) {
        Pods.mount(pod, Pods.secretVolume("provider-creds", OPERATOR_SECRET), "/etc/provider");
        Pods.addVariable(pod, "AWS_SHARED_CREDENTIALS_FILE", "/etc/provider/credentials");
        Pods.addVariable(pod, "AWS_REGION", aws().region());
        Pods.addVariable(pod, "AWS_SDK_LOAD_CONFIG", "true");
        Pods.addOperatorTokenMinter(pod, cluster);
    }

    @Override
    public List<NetworkPolicy> networkPolicies(Supplier<ManagementNetwork> network, boolean labelsManagementClients) {
        ManagementNetwork management = network.get();
        List<NetworkPolicy> policies =
                new ArrayList<>(List.of(Policies.withWayOut(cluster, "private-router", management)));
        if (labelsManagementClients) {
            policies.add(Policies.withWayOut(cluster, "management-kas", management));
            if (properties.cvoMetricsAccess()) {
                policies.add(Policies.named(cluster, "metrics-server"));
            }
        }
        return policies;
    }

    @Override
    public boolean hasOwnRouter(boolean namedRoute) {
        return namedRoute || aws().endpointAccess() == AwsPlatform.EndpointAccess.PRIVATE;
    }

    private HasMetadata assuming(String secret, String role) {
        String profile = """
                [default]
                role_arn = %s
                web_identity_token_file = %s
                sts_regional_endpoints = regional
                region = %s
                """.formatted(role, Pods.TOKEN_FILE, aws().region());
        return Identities.secret(cluster, secret, Map.of("credentials", profile));
    }

    private static void requireWord(String field, String value) {
        if (!WORD.matcher(value).matches()) {
            throw Problem.invalid(
                    "%s is empty, or holds white space or a character outside ASCII. Set it to the value alone."
                            .formatted(field));
        }
    }

    private Optional<String> kmsRole() {
        return PlatformSpecs.kms(cluster).map(Kms::aws).map(kms -> kms.auth().awsKms());
    }

    private String ownerTag() {
        return "kubernetes.io/cluster/" + Identities.infraId(cluster);
    }

    private AwsPlatform aws() {
        return PlatformSpecs.ofPlatform(cluster.getSpec().platform().aws(), this);
    }
}
