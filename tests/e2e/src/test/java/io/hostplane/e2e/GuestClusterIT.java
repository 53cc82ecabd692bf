package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeBuilder;
import io.fabric8.kubernetes.api.model.certificates.v1.CertificateSigningRequest;
import io.fabric8.kubernetes.api.model.certificates.v1.CertificateSigningRequestBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.apply.Secrets;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.management.LocalClients;
import io.hostplane.local.process.ProcessId;
import io.hostplane.pki.Credential;
import io.hostplane.pki.KeyAlgorithm;
import io.hostplane.pki.Kubeconfig;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Pki;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.security.Signature;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.pkcs.jcajce.JcaPKCS10CertificationRequestBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The guest is a real cluster, hardened, and apart from every other. */
@SharedHostplane.Together
class GuestClusterIT {
    private static final Pki PKI = Pki.withDefaults(Clock.systemUTC());

    private final LocalHostplane hostplane;
    private final KubernetesClient demo;

    GuestClusterIT(LocalHostplane hostplane) {
        this.hostplane = hostplane;
        this.demo = hostplane.connectToDemo();
    }

    @AfterEach
    void disconnect() {
        demo.close();
    }

    @Test
    void aDeploymentGetsItsReplicaSetAndPodsAndTheSchedulerSeesThem() {
        hostplane
                .kubectl("demo.kubeconfig", "", "create", "deployment", "web", "--image=web", "--replicas=2")
                .succeeded();

        eventually(() -> {
            assertThat(demo.apps()
                            .replicaSets()
                            .inNamespace("default")
                            .withLabel("app", "web")
                            .list()
                            .getItems())
                    .hasSize(1);
            assertThat(demo.pods()
                            .inNamespace("default")
                            .withLabel("app", "web")
                            .list()
                            .getItems())
                    .hasSize(2)
                    .allMatch(pod -> pod.getStatus().getConditions().stream()
                            .anyMatch(condition -> "Unschedulable".equals(condition.getReason())));
        });
    }

    @Test
    void theGuestHasItsClusterInfoAndItsDns() {
        hostplane.demo().awaitCondition(ConditionTypes.GUEST_CONFIGURED, "True");

        assertThat(demo.configMaps()
                        .inNamespace("kube-public")
                        .withName("cluster-info")
                        .require()
                        .getData()
                        .get("kubeconfig"))
                .contains(hostplane.demo().get().status().controlPlaneEndpoint().url());
        assertThat(demo.apps()
                        .deployments()
                        .inNamespace("kube-system")
                        .withName("coredns")
                        .get())
                .isNotNull();
    }

    @Test
    void aRequestedTokenAuthenticatesAndRbacLimitsIt() {
        String token = Guests.defaultToken(demo);

        assertThat(Guests.whoIs(Guests.withToken(demo, token))).isEqualTo("system:serviceaccount:default:default");
        try (KubernetesClient account = Guests.withToken(demo, token)) {
            assertThatThrownBy(() -> account.secrets().inNamespace("default").list())
                    .hasMessageContaining("forbidden");
        }
    }

    @Test
    void kubectlShowsTheStatus() {
        assertThat(hostplane
                        .kubectl("management.kubeconfig", "", "get", "hc", "-n", "clusters", "demo")
                        .succeeded())
                .containsPattern("demo +1.34.3 +1.34.3 +demo-admin-kubeconfig +Completed +True +False");
        assertThat(hostplane.demo().get().status().controlPlaneEndpoint().url() + "/")
                .isEqualTo(demo.getMasterUrl().toString());
        assertThat(hostplane.demo().condition(ConditionTypes.ALL_FIELDS_APPLIED).holds())
                .isTrue();
    }

    @Test
    void aNodeJoinsByBootstrapTokenAndIsConfinedToItself() throws Exception {
        hostplane
                .kubectl(
                        "demo.kubeconfig",
                        "",
                        "-n",
                        "kube-system",
                        "create",
                        "secret",
                        "generic",
                        "bootstrap-token-abcdef",
                        "--type=bootstrap.kubernetes.io/token",
                        "--from-literal=token-id=abcdef",
                        "--from-literal=token-secret=0123456789abcdef",
                        "--from-literal=usage-bootstrap-authentication=true")
                .succeeded();
        eventually(() -> assertThat(Guests.whoIs(Guests.withToken(demo, "abcdef.0123456789abcdef")))
                .isEqualTo("system:bootstrap:abcdef"));

        KeyPair key = PKI.newKey();
        StringWriter request = new StringWriter();
        try (JcaPEMWriter writer = new JcaPEMWriter(request)) {
            writer.writeObject(new JcaPKCS10CertificationRequestBuilder(
                            new X500Name("O=system:nodes,CN=system:node:one"), key.getPublic())
                    .build(new JcaContentSignerBuilder("SHA256withECDSA").build(key.getPrivate())));
        }
        CertificateSigningRequest csr = demo.resource(new CertificateSigningRequestBuilder()
                        .withNewMetadata()
                        .withName("one")
                        .endMetadata()
                        .withNewSpec()
                        .withSignerName("kubernetes.io/kube-apiserver-client-kubelet")
                        .withUsages("digital signature", "client auth")
                        .withRequest(Base64.getEncoder()
                                .encodeToString(request.toString().getBytes(UTF_8)))
                        .endSpec()
                        .build())
                .create();
        hostplane
                .kubectl("demo.kubeconfig", "", "certificate", "approve", "one")
                .succeeded();
        eventually(() -> assertThat(demo.resource(csr).get().getStatus().getCertificate())
                .isNotNull());
        Credential signed = Credential.read(
                new String(
                        Base64.getDecoder()
                                .decode(demo.resource(csr).get().getStatus().getCertificate()),
                        UTF_8),
                Pem.write(key));

        try (KubernetesClient kubelet = Guests.as(demo, kubeconfig -> kubeconfig.withCertificate("node", signed))) {
            Node node = kubelet.resource(node("one")).create();
            assertThatThrownBy(() -> kubelet.resource(node("two")).create())
                    .hasMessageContaining("is not allowed to modify node \"two\"");
            eventually(() ->
                    assertThat(demo.resource(node).get().getSpec().getPodCIDR()).isEqualTo("10.132.0.0/24"));
            demo.resource(node).delete();
        }
    }

    @Test
    void etcdAndTheFrontProxyHaveCasOfTheirOwn() throws Exception {
        ClusterHandle cluster = hostplane.demo();
        Credential admin =
                Guests.credential(cluster.controlPlaneSecret("admin-kubeconfig").get(), "tls");
        Credential etcdClient =
                Guests.credential(cluster.controlPlaneSecret("etcd-client-tls").get(), "tls");
        Kubeconfig etcd = new Kubeconfig(
                "etcd",
                "https://127.0.0.1:" + hostplane.guest(cluster).state().ports().get("etcd-client"),
                Guests.credential(cluster.controlPlaneSecret("etcd-signer").get(), "ca")
                        .bundlePem());

        try (KubernetesClient allowed = LocalClients.open(etcd.withCertificate("user", etcdClient), "test");
                KubernetesClient refused = LocalClients.open(etcd.withCertificate("user", admin), "test")) {
            assertThat(allowed.raw("/version")).contains("etcdserver");
            assertThatThrownBy(() -> refused.raw("/version")).hasRootCauseInstanceOf(IOException.class);
        }
        assertThat(demo.configMaps()
                        .inNamespace("kube-system")
                        .withName("extension-apiserver-authentication")
                        .get()
                        .getData())
                .containsEntry(
                        "requestheader-client-ca-file",
                        Guests.credential(
                                        cluster.controlPlaneSecret("aggregator-client-signer")
                                                .get(),
                                        "ca")
                                .bundlePem())
                .containsEntry("requestheader-allowed-names", "[\"front-proxy-client\"]");
        for (String component : List.of("kube-controller-manager", "kube-scheduler")) {
            assertThat(Guests.whoIs(LocalClients.open(
                            Secrets.text(
                                            cluster.controlPlaneSecret(component + "-kubeconfig")
                                                    .get(),
                                            "kubeconfig")
                                    .orElseThrow(),
                            "test")))
                    .isEqualTo("system:" + component);
        }
    }

    @Test
    void aSecondClusterFollowsItsSpecSharesNoCredentialsAndLeavesNothingBehind() throws Exception {
        KubernetesClient management = hostplane.management();
        KeyPair signingKey = KeyAlgorithm.RSA_2048.generate();
        management
                .resource(Secrets.of(
                        "clusters",
                        "signing",
                        Map.of("key", Pem.write(signingKey).replace("\n", "\r\n"))))
                .create();
        management
                .resource(Secrets.of("clusters", "aes", Map.of("key", "the first key...")))
                .create();
        HostedCluster manifest = Examples.cluster("clusters", "second", """
                issuerURL: https://issuer.example/second
                serviceAccountSigningKey: {name: signing}
                secretEncryption: {type: aescbc, aescbc: {activeKey: {name: aes}}}
                networking:
                  clusterNetwork: [{cidr: "fd00:240::/56"}, {cidr: 10.240.0.0/16, hostPrefix: 26}]
                  serviceNetwork: [{cidr: "fd00:10::/108"}, {cidr: 10.96.0.0/16}]
                """);
        hostplane
                .kubectl(
                        "management.kubeconfig",
                        management.getKubernetesSerialization().asYaml(manifest),
                        "apply",
                        "-f",
                        "-")
                .succeeded();
        ClusterHandle second = new ClusterHandle(management, "clusters", "second").awaitSettled();
        Path directory = hostplane.guest(second).directory();

        try (KubernetesClient guest = second.connect()) {
            assertRefused(guest, hostplane.demo(), Guests.defaultToken(demo));
            assertRefused(demo, second, Guests.defaultToken(guest));
            assertSignedBy(Guests.defaultToken(guest), signingKey.getPublic(), "https://issuer.example/second");

            assertThat(guest.services()
                            .inNamespace("default")
                            .withName("kubernetes")
                            .get()
                            .getSpec()
                            .getClusterIP())
                    .isEqualTo("fd00:10::1");
            eventually(() -> {
                assertThat(guest.services()
                                .inNamespace("kube-system")
                                .withName("kube-dns")
                                .require()
                                .getSpec()
                                .getClusterIPs())
                        .containsExactly("fd00:10::a", "10.96.0.10");
                assertThat(guest.configMaps()
                                .inNamespace("kube-system")
                                .withName("kube-proxy")
                                .require()
                                .getData()
                                .get("config.conf"))
                        .contains("bindAddress: \"::\"", "fd00:240::/56,10.240.0.0/16");
            });
            guest.resource(node("one")).create();
            eventually(
                    () -> assertThat(guest.resource(node("one")).get().getSpec().getPodCIDRs())
                            .containsExactly("fd00:240::/64", "10.240.0.0/26"));

            Guests.store(guest, "hidden", "not in the clear");
            assertThat(etcdContent(directory)).contains("k8s:enc:aescbc:v1:").doesNotContain("not in the clear");

            List<ProcessId> before = hostplane.processesOf(second);
            management
                    .resource(Secrets.of("clusters", "aes", Map.of("key", "the second key..")))
                    .update();
            eventually(() -> assertThat(hostplane.processesOf(second))
                    .filteredOn(process -> !before.contains(process))
                    .containsExactly(
                            hostplane.guest(second).running("kube-apiserver").orElseThrow()));
            eventually(() -> assertThat(Guests.stored(guest, "hidden")).isEqualTo("not in the clear"));
        }

        assertThat(LocalHostplane.processesIn(directory)).hasSize(4);
        hostplane
                .kubectl("management.kubeconfig", "", "delete", "hc", "-n", "clusters", "second")
                .succeeded();
        assertThat(LocalHostplane.processesIn(directory)).isEmpty();
        assertThat(directory).doesNotExist();
        assertThat(management.namespaces().withName("clusters-second").get()).isNull();
        assertThat(second.kubeconfigSecret().get()).isNull();
    }

    private static void assertRefused(KubernetesClient guest, ClusterHandle stranger, String strangersToken) {
        Credential admin = Guests.credential(
                stranger.controlPlaneSecret("admin-kubeconfig").get(), "tls");
        assertThatThrownBy(() -> Guests.whoIs(Guests.withToken(guest, strangersToken)))
                .hasMessageContaining("Unauthorized");
        // Both CAs have one name, so the client does offer its certificate.
        assertThatThrownBy(() ->
                        Guests.whoIs(Guests.as(guest, kubeconfig -> kubeconfig.withCertificate("stranger", admin))))
                .hasMessageContaining("Unauthorized");
    }

    private static void assertSignedBy(String token, PublicKey key, String issuer) throws GeneralSecurityException {
        String[] parts = token.split("\\.", -1);
        Signature signature = Signature.getInstance("SHA256withRSA");
        signature.initVerify(key);
        signature.update((parts[0] + "." + parts[1]).getBytes(UTF_8));
        assertThat(signature.verify(Base64.getUrlDecoder().decode(parts[2]))).isTrue();
        assertThat(new String(Base64.getUrlDecoder().decode(parts[1]), UTF_8)).contains("\"iss\":\"" + issuer + "\"");
    }

    /** What etcd has acknowledged is in its write-ahead log. */
    private static String etcdContent(Path guest) throws IOException {
        Path log = PrivateFiles.list(guest.resolve("data/etcd/member/wal")).stream()
                .filter(file -> file.toString().endsWith(".wal"))
                .findFirst()
                .orElseThrow();
        return Files.readString(log, StandardCharsets.ISO_8859_1).replace("\0", "");
    }

    private static Node node(String name) {
        return new NodeBuilder().withNewMetadata().withName(name).endMetadata().build();
    }
}
