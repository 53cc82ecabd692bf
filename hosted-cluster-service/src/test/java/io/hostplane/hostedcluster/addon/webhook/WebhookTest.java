package io.hostplane.hostedcluster.addon.webhook;

import static io.hostplane.hostedcluster.Installation.json;
import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.MutatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhookConfiguration;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.NodePoolSpec;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.common.apply.Secrets;
import io.hostplane.hostedcluster.Installation;
import io.hostplane.hostedcluster.RunningService;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pki;
import io.hostplane.pki.Tls;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Through a real API server. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class WebhookTest {
    private static final String RELEASE = "registry.k8s.io/kube-apiserver:v1.34.3";
    private static final Path PORTS = Workspace.temporaryDirectory();
    private static final int PORT = Workspace.ports().claimAny(PORTS);
    private static final List<String> ON = List.of(
            "--hostplane.webhooks.defaulting=true",
            "--enable-validating-webhook",
            "--hostplane.webhooks.default-release=" + RELEASE);

    @RegisterExtension
    static final Installation installation = new Installation(() -> List.of(on(PORT)));

    private final KubernetesClient client = installation.client();
    private final String namespace = installation.service().newNamespace();

    @AfterAll
    static void freePorts() {
        PrivateFiles.delete(PORTS);
    }

    @BeforeEach
    void awaitWebhooks() {
        awaitRefusals();
    }

    @Test
    void whatIsLeftOutIsFilledIn() {
        HostedCluster bare = Examples.cluster(namespace, "bare", "{}");
        ObjectNode sent = client.getKubernetesSerialization().convertValue(bare, ObjectNode.class);
        sent.withObject("/spec").remove("release");
        eventually(() -> client.resource(sent.toString()).create());
        String bareText =
                "{apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {namespace: %s, name: bare}, spec: {clusterName: bare}}";
        client.resource(json(bareText.formatted(namespace)).toString()).create();

        assertThat(client.resource(bare).require().getSpec().release().image()).isEqualTo(RELEASE);
        NodePoolSpec pool = client.resources(NodePool.class)
                .inNamespace(namespace)
                .withName("bare")
                .require()
                .getSpec();
        assertThat(pool.release().image()).isEqualTo(RELEASE);
        assertThat(pool.platform().type()).isEqualTo(PlatformType.NONE);
    }

    @Test
    void aKubeVirtClusterGetsItsServicesAndKeepsThoseItNames() {
        ObjectNode spec = (ObjectNode) json("""
                release: {image: "example.test/release:4.20.0"}
                platform: {type: KubeVirt}
                services: [{service: APIServer, servicePublishingStrategy: {type: NodePort}}]
                """);

        Defaults.ofCluster(spec, RELEASE, "seed");

        assertThat(spec.get("services"))
                .extracting(entry -> entry.get("service").asText() + " "
                        + entry.at("/servicePublishingStrategy/type").asText())
                .containsExactly("APIServer NodePort", "Ignition Route", "Konnectivity Route", "OAuthServer Route");
        assertThat(spec.at("/platform/kubevirt/generateID").asText()).hasSize(10);
        assertThat(spec.at("/platform/kubevirt/baseDomainPassthrough").asBoolean())
                .isTrue();
    }

    @Test
    void aWrongChangeIsRefusedByItsFieldAndAPoolMayComeFirst() {
        NodePool early = client.resource(pool("early")).create();
        ClusterHandle cluster = ClusterHandle.create(client, Examples.cluster(namespace, "changed", "{}"));

        assertThatThrownBy(() -> cluster.patchSpec("{\"release\":{\"image\":\"example.test/release:4.20.0\"}}"))
                .hasMessageContaining("spec.release.image cannot change between Kubernetes and OpenShift");
        assertThatThrownBy(() -> cluster.annotate("hostplane.io/konnectivity", "perhaps"))
                .hasMessageContaining("hostplane.io/konnectivity");
        assertThatThrownBy(() -> installation.patch(early, "spec: {nodeLabels: {'no label': x}}"))
                .hasMessageContaining("spec.nodeLabels");
    }

    @Test
    void aLostAuthorityIsReplacedAndTheApiServerGoesOn() {
        String before = secret(OwnCertificates.SERVING).require().getData().get(Secrets.CERTIFICATE);

        installation.patch(secret(OwnCertificates.AUTHORITY).require(), "data: {tls.key: AAAA}");

        eventually(() -> assertThat(
                        secret(OwnCertificates.SERVING).require().getData().get(Secrets.CERTIFICATE))
                .isNotEqualTo(before));
        awaitRefusals();
    }

    @Test
    void aCertificateThatIsDueIsRenewed() {
        Credential authority =
                Secrets.credential(secret(OwnCertificates.AUTHORITY).require());
        Credential usual = Secrets.credential(secret(OwnCertificates.SERVING).require());
        Duration life = Duration.between(
                usual.certificate().getNotBefore().toInstant(),
                usual.certificate().getNotAfter().toInstant());
        Credential old = Pki.withDefaults(
                        Clock.offset(Clock.systemUTC(), life.minusDays(1).negated()))
                .issue(Identity.server("hostplane-webhooks", List.of("127.0.0.1")), authority);

        installation.patch(
                secret(OwnCertificates.SERVING).require(),
                client.getKubernetesSerialization()
                        .asJson(Map.of(
                                "stringData",
                                Map.of(Secrets.CERTIFICATE, old.bundlePem(), Secrets.KEY, old.keyPem()))));

        eventually(() -> assertThat(
                        Secrets.credential(secret(OwnCertificates.SERVING).require())
                                .certificate()
                                .getNotAfter())
                .isAfter(old.certificate().getNotAfter()));
        awaitRefusals();
    }

    @Test
    @Lengthy
    void aStandbyAnswersToo() {
        int port = Workspace.ports().claimAny(PORTS);
        HttpClient http = HttpClient.newBuilder()
                .proxy(HttpClient.Builder.NO_PROXY)
                .sslContext(Tls.context(
                        Optional.of(Secrets.credential(
                                        secret(OwnCertificates.AUTHORITY).require())
                                .bundlePem()),
                        Optional.empty()))
                .build();
        Function<String, HttpResponse<String>> ask = body -> http.sendAsync(
                        HttpRequest.newBuilder(URI.create("https://127.0.0.1:" + port + ReviewServlet.VALIDATING))
                                .POST(HttpRequest.BodyPublishers.ofString(body))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
        String review = client.getKubernetesSerialization()
                .asJson(Map.of(
                        "request",
                        Map.of("uid", "1", "kind", Map.of("kind", "HostedCluster"), "object", overlapping())));

        try (RunningService standby = new RunningService(installation.server(), on(port))) {
            eventually(() -> assertThat(ask.apply(review).body()).contains("\"allowed\":false"));
            assertThat(ask.apply("[".repeat(100_000)).statusCode()).isEqualTo(400);
            assertThat(standby.actuator().isLeading()).isFalse();
            Instant end = Secrets.credential(secret(OwnCertificates.SERVING).require())
                    .certificate()
                    .getNotAfter()
                    .toInstant();
            assertThat(standby.actuator().get("/prometheus"))
                    .contains("hostplane_service_certificate_expiry_timestamp_seconds{certificate=\"webhooks\"} "
                            + (double) end.getEpochSecond());
        }
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    @Lengthy
    void aRestartWritesNothing() {
        installation.assertRestartWritesNothing("webhooks");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    @Lengthy
    void aGivenCertificateIsServedAndWhatIsSwitchedOffIsRemoved(@TempDir Path directory) throws IOException {
        Pki pki = Pki.withDefaults(Clock.systemUTC());
        Credential authority = pki.newAuthority("given");
        Credential given = pki.issue(Identity.server("given", List.of("127.0.0.1")), authority);
        Files.writeString(directory.resolve("ca.crt"), authority.certificatePem());
        Files.writeString(directory.resolve("tls.crt"), given.certificatePem());
        Files.writeString(directory.resolve("tls.key"), given.keyPem());
        var validating = client.resources(ValidatingWebhookConfiguration.class).withName(Registrations.NAME);

        installation.service().whileStopped(() -> {}, "--cert-dir=" + directory);
        eventually(() -> assertThat(Base64.getDecoder()
                        .decode(validating
                                .require()
                                .getWebhooks()
                                .get(0)
                                .getClientConfig()
                                .getCaBundle()))
                .asString(UTF_8)
                .isEqualTo(authority.certificatePem()));
        awaitRefusals();

        installation
                .service()
                .whileStopped(
                        () -> {}, "--hostplane.webhooks.defaulting=false", "--hostplane.webhooks.validating=false");
        eventually(() -> {
            assertThat(validating.get()).isNull();
            assertThat(client.resources(MutatingWebhookConfiguration.class)
                            .withName(Registrations.NAME)
                            .get())
                    .isNull();
            assertThat(secret(OwnCertificates.AUTHORITY).get()).isNull();
            client.resource(overlapping()).dryRun().create();
        });
    }

    private static String[] on(int port) {
        return Stream.concat(ON.stream(), Stream.of("--hostplane.webhooks.port=" + port))
                .toArray(String[]::new);
    }

    private void awaitRefusals() {
        eventually(() -> assertThatThrownBy(
                        () -> client.resource(overlapping()).dryRun().create())
                .hasMessageContaining("denied the request")
                .hasMessageContaining("10.132.0.0/16"));
    }

    private HostedCluster overlapping() {
        return Examples.cluster(namespace, "overlapping", "networking: {serviceNetwork: [{cidr: 10.132.0.0/16}]}");
    }

    private NodePool pool(String name) {
        ObjectNode pool = client.getKubernetesSerialization()
                .convertValue(Examples.pool(namespace, name, "changed"), ObjectNode.class);
        pool.withObject("/spec/release").put("image", RELEASE);
        return client.getKubernetesSerialization().convertValue(pool, NodePool.class);
    }

    private Resource<Secret> secret(String name) {
        return client.secrets().inNamespace("default").withName(name);
    }
}
