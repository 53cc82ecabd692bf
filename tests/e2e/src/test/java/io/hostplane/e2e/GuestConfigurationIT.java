package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.NodeBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.apply.Secrets;
import io.hostplane.local.process.ProcessId;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Tls;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** One guest that uses all that its spec can say. */
@SharedHostplane.Together
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class GuestConfigurationIT {
    private static final String SPEC = """
            networking:
              clusterNetwork: [{cidr: 10.240.0.0/16}, {cidr: "fd00:240::/56"}]
              serviceNetwork: [{cidr: 172.31.0.0/16}, {cidr: "fd00:10::/108"}]
            auditWebhook: {name: company-audit}
            additionalTrustBundle: {name: company-ca}
            kubeAPIServerDNSName: api.company.test
            configuration:
              apiServer:
                audit:
                  profile: Default
                  customRules: [{group: "hostplane:admins", profile: WriteRequestBodies}]
                servingCerts: {namedCertificates: [{servingCertificate: {name: company-api}}]}
                tlsSecurityProfile: {type: Modern, modern: {}}
              authentication:
                type: OIDC
                oidcProviders:
                  - name: company
                    issuer: {issuerURL: "%s", audiences: [guest], issuerCertificateAuthority: {name: company-ca}}
                    claimMappings: {username: {claim: sub}}
              featureGate: {featureSet: CustomNoUpgrade, customNoUpgrade: {disabled: [APIResponseCompression]}}
              proxy: {httpsProxy: "%s"}
              ingress: {domain: apps.company.test}
            """;

    private static final String COMPONENTS = """
            formatVersion: 1
            components:
              kube-apiserver:
                arguments:
                  - {name: token-auth-file, file: tokens.csv}
                  - {name: audit-webhook-batch-max-wait, value: 100ms}
                  - {name: service-node-port-range, value: 20000-20099}
                  - {name: service-node-port-range, value: 21000-21099}
                resources: {limits: {memory: 2Gi}}
            """;

    private static LocalHostplane hostplane;
    private static Company company;
    private static Credential named;
    private static ClusterHandle cluster;
    private static KubernetesClient guest;

    @BeforeAll
    static void create(LocalHostplane shared) throws Exception {
        hostplane = shared;
        company = new Company();
        named = company.certificate("*.company.test");
        secret("company-api", Map.of("tls.crt", named.certificatePem(), "tls.key", named.keyPem()));
        // It names no CA, so only the trust bundle lets the API server in.
        secret("company-audit", Map.of("webhook-kubeconfig", """
                clusters: [{name: audit, cluster: {server: "%s"}}]
                contexts: [{name: audit, context: {cluster: audit}}]
                current-context: audit
                """.formatted(company.auditUrl())));
        configMap("company-ca", Map.of("ca-bundle.crt", company.authorityPem()));
        components(COMPONENTS);
        HostedCluster wanted =
                Examples.cluster("clusters", "configured", SPEC.formatted(Company.ISSUER, company.proxyUrl()));
        wanted.getMetadata().getAnnotations().put(ControlPlaneOptions.COMPONENTS, "company-components");
        cluster = ClusterHandle.create(hostplane.management(), wanted);
        guest = cluster.awaitSettled().connect();
    }

    @AfterAll
    static void delete() throws IOException {
        guest.close();
        cluster.deleteAndAwait();
        company.close();
    }

    private static void secret(String name, Map<String, String> entries) {
        hostplane.management().resource(Secrets.of("clusters", name, entries)).create();
    }

    private static void configMap(String name, Map<String, String> entries) {
        hostplane
                .management()
                .resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withNamespace("clusters")
                        .withName(name)
                        .endMetadata()
                        .withData(entries)
                        .build())
                .serverSideApply();
    }

    private static void components(String text) {
        configMap("company-components", Map.of("components.yaml", text, "tokens.csv", "open-sesame,robot,1\n"));
    }

    private static Certificate servedTo(String name, String protocol, String authority) throws IOException {
        try (SSLSocket socket = (SSLSocket) Tls.sockets(authority, Optional.empty())
                .createSocket("127.0.0.1", guest.getMasterUrl().getPort())) {
            SSLParameters parameters = socket.getSSLParameters();
            parameters.setServerNames(List.of(new SNIHostName(name)));
            parameters.setProtocols(new String[] {protocol});
            socket.setSSLParameters(parameters);
            socket.startHandshake();
            return socket.getSession().getPeerCertificates()[0];
        }
    }

    /** No DNS knows the name, so kubectl is told the address, and checks the name against the kubeconfig's CAs. */
    private static void awaitCustomKubeconfig(String name, Path file) {
        eventually(() -> {
            String secret = cluster.get().status().customKubeconfig().name();
            String kubeconfig = Secrets.text(
                            hostplane
                                    .management()
                                    .secrets()
                                    .inNamespace("clusters")
                                    .withName(secret)
                                    .require(),
                            "kubeconfig")
                    .orElseThrow();
            assertThat(kubeconfig)
                    .contains("https://" + name + ":" + guest.getMasterUrl().getPort());
            Files.writeString(file, kubeconfig);
            cluster.awaitSettled();
            assertThat(hostplane
                            .kubectl(
                                    file.toString(),
                                    "",
                                    "--server=" + guest.getMasterUrl(),
                                    "--tls-server-name=" + name,
                                    "auth",
                                    "whoami")
                            .succeeded())
                    .contains("system:admin");
        });
    }

    private static void awaitRefusal(String... words) {
        eventually(() -> assertThat(cluster.awaitCondition(ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION, "False")
                        .message())
                .contains(words));
    }

    @Test
    void theWebhookIsSentAnAdminsWritesButNoSecret() {
        Guests.store(guest, "audited-secret", "hidden");
        guest.resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withNamespace("default")
                        .withName("audited")
                        .endMetadata()
                        .addToData("value", "in the request body")
                        .build())
                .create();

        eventually(() -> assertThat(company.auditEvents()).contains("audited-secret", "in the request body"));
        assertThat(company.auditEvents()).doesNotContain("aGlkZGVu");
        assertThat(hostplane.guest(cluster).directory().resolve("logs/audit.log"))
                .content()
                .contains("audited-secret");
    }

    @Test
    void theNamedCertificateIsServedByNameAndOverTls13Alone() throws IOException {
        assertThat(servedTo("any.company.test", "TLSv1.3", company.authorityPem()))
                .isEqualTo(named.certificate());
        assertThatThrownBy(() -> servedTo("any.company.test", "TLSv1.2", company.authorityPem()))
                .isInstanceOf(SSLException.class)
                .hasMessageContaining("protocol_version");
    }

    @Test
    void theCustomKubeconfigVerifiesBeforeAndAfterAChangeOfName(@TempDir Path directory) throws IOException {
        Credential authority =
                Guests.credential(cluster.controlPlaneSecret("root-ca").require(), "ca");
        awaitCustomKubeconfig("api.company.test", directory.resolve("kubeconfig"));

        cluster.patchSpec("{\"kubeAPIServerDNSName\":\"api.other.test\"}");

        awaitCustomKubeconfig("api.other.test", directory.resolve("kubeconfig"));
        assertThat(servedTo("api.other.test", "TLSv1.3", authority.certificatePem()))
                .isNotEqualTo(named.certificate());
    }

    @Test
    void aTokenOfTheIssuerBehindTheProxyAuthenticates() throws Exception {
        String token = company.token("ada", "guest");
        eventually(
                () -> assertThat(Guests.whoIs(Guests.withToken(guest, token))).isEqualTo(Company.ISSUER + "#ada"));

        String forAnother = company.token("ada", "another");
        assertThatThrownBy(() -> Guests.whoIs(Guests.withToken(guest, forAnother)))
                .hasMessageContaining("Unauthorized");
    }

    @Test
    void theGateTheFileAndTheLastOfTwoArgumentsTakeEffect() {
        assertThat(guest.raw("/metrics").lines().filter(line -> line.contains("name=\"APIResponseCompression\"")))
                .singleElement()
                .asString()
                .endsWith(" 0");
        assertThat(Guests.whoIs(Guests.withToken(guest, "open-sesame"))).isEqualTo("robot");
        Service open = guest.resource(new ServiceBuilder()
                        .withNewMetadata()
                        .withNamespace("default")
                        .withName("open")
                        .endMetadata()
                        .withNewSpec()
                        .withType("NodePort")
                        .addNewPort()
                        .withPort(80)
                        .endPort()
                        .endSpec()
                        .build())
                .create();
        assertThat(open.getSpec().getPorts().get(0).getNodePort()).isBetween(21_000, 21_099);
        assertThat(cluster.condition(ConditionTypes.ALL_FIELDS_APPLIED).message())
                .endsWith(": spec.configuration.ingress, hostplane.io/components[kube-apiserver].resources.");
    }

    @Test
    void eachFamilyOfADualStackGetsItsOwnMask() {
        guest.resource(new NodeBuilder()
                        .withNewMetadata()
                        .withName("worker")
                        .endMetadata()
                        .build())
                .create();

        eventually(() -> assertThat(
                        guest.nodes().withName("worker").get().getSpec().getPodCIDRs())
                .containsExactly("10.240.0.0/24", "fd00:240::/64"));
    }

    @Test
    void aWrongSettingIsNamedAndStopsNoProcess() {
        List<ProcessId> before = hostplane.processesOf(cluster.awaitSettled());
        String gates = "{\"configuration\":{\"featureGate\":{\"customNoUpgrade\":{\"enabled\":%s}}}}";

        cluster.patchSpec(gates.formatted("[\"NoSuchGate\"]"));
        awaitRefusal("unrecognized feature gate: NoSuchGate", "spec.configuration.featureGate");
        cluster.patchSpec(gates.formatted("null"));
        components(COMPONENTS + "  kube-scheduler: {arguments: [{name: no-such-flag, value: 1}]}");
        awaitRefusal("unknown flag: --no-such-flag", "hostplane.io/components[kube-scheduler].arguments");
        String providers = """
                {"configuration": {"authentication": {"oidcProviders": [{"name": "company",
                  "issuer": {"issuerURL": "%s", "audiences": ["guest"], "issuerCertificateAuthority": {"name": "company-ca"}},
                  "claimMappings": {"username": {"claim": "sub"}, "uid": %s}}]}}}
                """;
        cluster.patchSpec(providers.formatted(Company.ISSUER, "{\"expression\": \"claims.sub +\"}"));
        awaitRefusal("uid.expression", "compilation failed", "spec.configuration.authentication.oidcProviders");
        components(COMPONENTS.replace("token-auth-file", "--Client_CA_file"));
        awaitRefusal("hostplane.io/components[kube-apiserver]", "--client-ca-file, which Hostplane owns");
        assertThat(cluster.condition(ConditionTypes.AVAILABLE).holds()).isTrue();

        cluster.patchSpec(providers.formatted(Company.ISSUER, "{\"claim\": \"sub\"}"));
        components(COMPONENTS);
        assertThat(hostplane.processesOf(cluster.awaitSettled())).isEqualTo(before);
    }

    @Test
    void theManifestsThatTheAnnotationNamesAreAppliedInTheGuest() {
        configMap("company-manifests", Map.of("motd.yaml", """
                apiVersion: v1
                kind: ConfigMap
                metadata: {namespace: default, name: motd}
                data: {text: welcome}
                """));

        cluster.annotate(GuestOptions.MANIFESTS, "company-manifests");

        eventually(() -> assertThat(guest.configMaps()
                        .inNamespace("default")
                        .withName("motd")
                        .require()
                        .getData())
                .containsEntry("text", "welcome"));
        cluster.awaitCondition(ConditionTypes.GUEST_CONFIGURED, "True");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void deletionWaitsForTheGuestsLoadBalancer() {
        var balancer = guest.resource(new ServiceBuilder()
                .withNewMetadata()
                .withNamespace("default")
                .withName("balanced")
                .withFinalizers("company.test/balancer")
                .endMetadata()
                .withNewSpec()
                .withType("LoadBalancer")
                .addNewPort()
                .withPort(80)
                .endPort()
                .endSpec()
                .build());
        balancer.create();

        hostplane.management().resource(cluster.get()).delete();

        eventually(() -> {
            Condition destroyed = cluster.condition(ConditionTypes.CLOUD_RESOURCES_DESTROYED);
            assertThat(destroyed.status()).isEqualTo("False");
            assertThat(destroyed.message()).contains("default/balanced");
            assertThat(balancer.require().isMarkedForDeletion()).isTrue();
        });
        balancer.patch(PatchContext.of(PatchType.JSON_MERGE), "{\"metadata\":{\"finalizers\":null}}");
        eventually(() -> assertThat(cluster.get()).isNull());
    }
}
