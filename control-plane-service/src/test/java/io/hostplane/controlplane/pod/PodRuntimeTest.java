package io.hostplane.controlplane.pod;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.EtcdVersion;
import io.hostplane.api.value.Host;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.Secrets;
import io.hostplane.controlplane.ControlPlaneApplication;
import io.hostplane.controlplane.Fixtures;
import io.hostplane.controlplane.backup.Contents;
import io.hostplane.controlplane.backup.Snapshots;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Pki;
import io.hostplane.pki.Renewal;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.WithApiServer;
import io.hostplane.testing.pod.DanglingReferences;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** The service under the chart's permissions, on an API server without nodes. The lab has the rest. */
@WithApiServer
class PodRuntimeTest {
    private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);
    private static ConfigurableApplicationContext service;

    private final ApiServer server;
    private final KubernetesClient client;
    private final String namespace;
    private final AuditLog audit;

    PodRuntimeTest(ApiServer server) {
        this.server = server;
        client = server.client();
        namespace = server.newNamespace();
        audit = server.audit();
    }

    @BeforeAll
    static void start(ApiServer server) {
        service = new SpringApplicationBuilder(ControlPlaneApplication.class)
                .run(
                        "--server.port=0",
                        "--OWN_POD_IPS=100.70.3.9,fd00:70:0:3::9",
                        "--OWN_NODE_NAME=without-ranges",
                        "--hostplane.pods.allowed-repositories=kube-apiserver,kube-controller-manager,kube-scheduler,etcd,kas-network-proxy",
                        "--hostplane.kubernetes.discovery-interval=1s",
                        "--hostplane.kubernetes.kubeconfig=" + server.kubeconfigOf("control-plane-service"));
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @AfterEach
    void nothingWasForbidden() {
        assertThat(audit.forbidden("hostplane-")).isEmpty();
    }

    private void create(String specPatch) {
        HostedControlPlane controlPlane = Fixtures.controlPlane(specPatch);
        controlPlane.getMetadata().setNamespace(namespace);
        client.resource(controlPlane).create();
    }

    private <T extends HasMetadata> Resource<T> object(Class<T> kind, String name) {
        return client.resources(kind).inNamespace(namespace).withName(name);
    }

    private void awaitCondition(String type, String status, String... words) {
        eventually(() -> assertThat(Condition.find(
                                object(HostedControlPlane.class, "c")
                                        .get()
                                        .status()
                                        .conditions(),
                                type)
                        .orElseThrow())
                .satisfies(condition -> assertThat(condition.status() + " " + condition.message())
                        .startsWith(status)
                        .contains(words)));
    }

    /** The status, the kubeconfig and the serving certificate agree on it. */
    private void awaitPublishedAt(String host, int port) {
        Endpoint endpoint = new Endpoint(host, port);
        eventually(() -> {
            assertThat(object(HostedControlPlane.class, "c").get().status().controlPlaneEndpoint())
                    .isEqualTo(endpoint);
            assertThat(Secrets.text(object(Secret.class, "admin-kubeconfig").get(), "kubeconfig")
                            .orElseThrow())
                    .contains(endpoint.url());
            assertThat(namesIn("kas-server-crt")).contains(Host.parse(host).orElseThrow());
        });
    }

    private List<Host> namesIn(String secret) throws CertificateParsingException {
        return Pem.readCertificates(Secrets.text(object(Secret.class, secret).get(), "tls.crt")
                        .orElseThrow())
                .get(0)
                .getSubjectAlternativeNames()
                .stream()
                .map(name -> Host.parse((String) name.get(1)).orElseThrow())
                .toList();
    }

    private int nodePort() {
        eventually(() -> object(Service.class, "kube-apiserver").require());
        return Publication.nodePortOf(object(Service.class, "kube-apiserver").get());
    }

    @Test
    @Lengthy
    void aNodePortOutlivesItsServiceAndARestartOfThisServiceWritesNothing() throws Exception {
        create("{controllerAvailabilityPolicy: HighlyAvailable, %s}"
                .formatted(Examples.services("{type: NodePort, nodePort: {address: API.test}}")));
        int port = nodePort();
        awaitPublishedAt("api.test", port);
        assertThat(namesIn("konnectivity-cluster"))
                .containsExactly(Host.parse("api.test").orElseThrow());
        assertThat(object(StatefulSet.class, "etcd").get()).isNotNull();
        assertThat(object(Deployment.class, "kube-apiserver").get())
                .as("waits for etcd")
                .isNull();

        eventually(() -> assertThat(DanglingReferences.in(
                        client,
                        namespace,
                        Described.of(object(HostedControlPlane.class, "c").require(), Described.DEFAULTS, "")
                                .objects()))
                .as("All but what hosted-cluster-service copies")
                .allMatch(missing -> missing.endsWith(": Secret pull-secret")));

        // The new Service races with the API server's release of the port, so once would prove little.
        for (int i = 0; i < 3; i++) {
            object(Service.class, "kube-apiserver").delete();
            assertThat(nodePort()).isEqualTo(port);
        }
        eventually(() -> assertThat(object(Service.class, "kube-apiserver")
                        .get()
                        .getMetadata()
                        .getManagedFields()
                        .toString())
                .doesNotContain("f:nodePort"));

        stop();
        AuditLog afterwards = server.audit();
        start(server);
        eventually(() -> assertThat(service.getBean(MeterRegistry.class)
                        .get("hostplane.reconcile")
                        .timers())
                .isNotEmpty());
        throughout(
                Duration.ofSeconds(4),
                () -> assertThat(afterwards.writes("hostplane-"))
                        .noneMatch(write -> write.namespace().equals(namespace)));

        object(HostedControlPlane.class, "c").delete();
        eventually(() -> assertThat(object(StatefulSet.class, "etcd").get()).isNull());
    }

    @Test
    void aPauseChangesNothingUntilItsTimeAndTheCustomKubeconfigGoesWithItsName() {
        create("kubeAPIServerDNSName: first.test");
        Resource<HostedControlPlane> controlPlane = object(HostedControlPlane.class, "c");
        eventually(
                () -> assertThat(controlPlane.get().status().customKubeconfig().name())
                        .isEqualTo("custom-admin-kubeconfig"));

        controlPlane.patch(MERGE, "{\"spec\":{\"pausedUntil\":\"true\",\"kubeAPIServerDNSName\":\"second.test\"}}");
        awaitCondition(ConditionTypes.PROGRESSING, "False", "spec.pausedUntil");
        AuditLog paused = server.audit();
        // As for a cluster that was paused under the previous release, which recorded no expiry.
        MergePatch.annotate(client, controlPlane.require(), StatusAnnotations.CERTIFICATES_EXPIRE, null);
        object(Service.class, "kube-apiserver").delete();
        controlPlane.patch(MERGE, "{\"spec\":{\"auditWebhook\":{\"name\":\"absent\"}}}");
        awaitCondition(ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION, "False", "spec.auditWebhook");
        controlPlane.patch(MERGE, "{\"spec\":{\"auditWebhook\":null}}");
        awaitCondition(ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION, "Unknown", "spec.pausedUntil");
        eventually(() -> assertThat(StatusAnnotations.of(controlPlane.require()))
                .containsKey(StatusAnnotations.CERTIFICATES_EXPIRE));
        awaitCondition(ConditionTypes.CERTIFICATES_VALID, "True", "valid until");
        assertThat(paused.writes("hostplane-"))
                .filteredOn(write -> write.namespace().equals(namespace))
                .allMatch(write -> write.resource().matches("events|hostedcontrolplanes.*"));

        controlPlane.patch(
                MERGE,
                "{\"spec\":{\"pausedUntil\":\"%s\"}}"
                        .formatted(Instant.now().plusSeconds(2).truncatedTo(ChronoUnit.SECONDS)));
        eventually(() -> assertThat(namesIn("kas-server-crt"))
                .map(Host::toString)
                .contains("second.test")
                .doesNotContain("first.test"));

        controlPlane.patch(MERGE, "{\"spec\":{\"kubeAPIServerDNSName\":null}}");
        eventually(
                () -> assertThat(controlPlane.get().status().customKubeconfig()).isNull());
    }

    @Test
    void aPodIsRolledForItsRenewedCertificateWhileASettingIsRefused() {
        create("{}");
        eventually(() -> object(StatefulSet.class, "etcd").require());
        eventually(() -> object(ServiceAccount.class, "default").require());
        object(HostedControlPlane.class, "c").patch(MERGE, "{\"spec\":{\"auditWebhook\":{\"name\":\"absent\"}}}");
        awaitCondition(ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION, "False", "spec.auditWebhook");
        PodTemplateSpec before =
                object(StatefulSet.class, "etcd").get().getSpec().getTemplate();
        Instant began = Instant.parse(client.resource(new PodBuilder()
                        .withNewMetadataLike(before.getMetadata())
                        .withNamespace(namespace)
                        .withName("etcd-0")
                        .endMetadata()
                        .withNewSpec()
                        .addNewContainer()
                        .withName("etcd")
                        .withImage("etcd")
                        .endContainer()
                        .endSpec()
                        .build())
                .create()
                .getMetadata()
                .getCreationTimestamp());
        // Objects and certificates know their times to the second.
        eventually(() -> assertThat(Instant.now()).isAfter(began.plusSeconds(1)));
        assertThat(object(StatefulSet.class, "etcd").get().getSpec().getTemplate())
                .isEqualTo(before);

        Secret signer = object(Secret.class, "etcd-signer").get();
        Identity identity = Identity.of(
                Secrets.credential(object(Secret.class, "etcd-server-tls").get())
                        .certificate());
        Credential old = Pki.withDefaults(Clock.offset(Clock.systemUTC(), Duration.ofDays(-300)))
                .issue(
                        identity,
                        Credential.read(
                                Secrets.text(signer, "ca.crt").orElseThrow(),
                                Secrets.text(signer, "ca.key").orElseThrow()));
        object(Secret.class, "etcd-server-tls")
                .edit(secret -> secret.edit()
                        .withData(Secrets.ofCredential("", "", old).getData())
                        .build());

        eventually(() -> assertThat(object(StatefulSet.class, "etcd")
                        .get()
                        .getSpec()
                        .getTemplate()
                        .getMetadata())
                .isNotEqualTo(before.getMetadata()));
        assertThat(object(StatefulSet.class, "etcd")
                        .get()
                        .getSpec()
                        .getTemplate()
                        .getSpec())
                .isEqualTo(before.getSpec());
        X509Certificate renewed = Secrets.credential(
                        object(Secret.class, "etcd-server-tls").get())
                .certificate();
        assertThat(Renewal.issuedAt(renewed)).isAfter(began);
        assertThat(Identity.of(renewed)).isEqualTo(identity);
    }

    @Test
    void certificatesAndKubeconfigsFollowALoadBalancer() {
        create("{networking: {apiServer: {allowedCIDRBlocks: [192.0.2.0/24]}}, %s}"
                .formatted(Examples.services("{type: LoadBalancer}")));
        awaitCondition(ConditionTypes.PROGRESSING, "True", "the LoadBalancer Service " + namespace + "/kube-apiserver");
        awaitCondition(ConditionTypes.DEGRADED, "False", "No component");
        assertThat(object(Service.class, "kube-apiserver").get().getSpec().getLoadBalancerSourceRanges())
                .containsExactly("192.0.2.0/24");

        String status = "{\"status\":{\"loadBalancer\":{\"ingress\":[{\"%s\":\"%s\"}]}}}";
        object(Service.class, "konnectivity-server")
                .subresource("status")
                .patch(MERGE, status.formatted("ip", "198.51.100.2"));
        for (String host : List.of("198.51.100.1", "2001:db8::1", "lb.test")) {
            object(Service.class, "kube-apiserver")
                    .subresource("status")
                    .patch(MERGE, status.formatted(host.endsWith("test") ? "hostname" : "ip", host));
            awaitPublishedAt(host, 6443);
        }
        awaitCondition(
                ConditionTypes.ALLOWED_RANGES_ENFORCED, "False", "node port", "load-balancers-keep-client-address");

        annotate(ControlPlaneOptions.LOAD_BALANCER_PORT, "443");
        eventually(() -> giveAddress("kube-apiserver-external"));
        awaitPublishedAt("198.51.100.1", 443);
        assertThat(services()).contains("kube-apiserver ClusterIP 6443 6443");

        annotate(ControlPlaneOptions.LOAD_BALANCER_PORT, "6443");
        eventually(() -> assertThat(services()).contains("kube-apiserver LoadBalancer 6443 6443"));
        giveAddress("kube-apiserver");
        awaitPublishedAt("198.51.100.1", 6443);
    }

    @Test
    void onK3sALoadBalancerNeverTakesThePortOfTheManagementApi() {
        List<HasMetadata> made = Stream.of("""
                        kind: Node
                        metadata: {name: k3s, annotations: {k3s.io/node-args: '["server"]'}}
                        """, """
                        kind: Endpoints
                        metadata: {namespace: default, name: kubernetes}
                        subsets: [{addresses: [{ip: 192.0.2.1}], ports: [{port: 6443}]}]
                        """)
                .map(text -> client.resource("apiVersion: v1\n" + text).create())
                .toList();
        try {
            create(Examples.services("{type: LoadBalancer}"));
            awaitCondition(ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION, "False", "port 6443", "own API server");
            annotate(ControlPlaneOptions.LOAD_BALANCER_PORT, "22");
            awaitCondition(ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION, "False", "port 22 on every node");
            assertThat(services()).isEmpty();

            annotate(ControlPlaneOptions.KONNECTIVITY_LOAD_BALANCER_PORT, "7444");
            annotate(ControlPlaneOptions.LOAD_BALANCER_PORT, "7443");
            eventually(() -> assertThat(services())
                    .containsExactly(
                            "konnectivity-server LoadBalancer 7444 8091",
                            "kube-apiserver ClusterIP 6443 6443",
                            "kube-apiserver-external LoadBalancer 7443 6443"));
            giveAddress("konnectivity-server");
            giveAddress("kube-apiserver-external");
            awaitPublishedAt("198.51.100.1", 7443);
        } finally {
            made.forEach(object -> client.resource(object).delete());
        }
    }

    @Test
    void inANamespaceThatWasHandedOverNoObjectOfAnotherIsTaken() {
        MergePatch.annotate(client, client.namespaces().withName(namespace).require(), Metadata.REPLACED_LABELS, "");
        Credential authority = service.getBean(Pki.class).newAuthority("theirs");
        List<HasMetadata> theirs = Stream.<HasMetadata>of(
                        Secrets.of(
                                namespace,
                                "root-ca",
                                Map.of("ca.crt", authority.certificatePem(), "ca.key", authority.keyPem())),
                        Secrets.of(namespace, "admin-kubeconfig", Map.of("kubeconfig", "theirs")))
                .map(object -> client.resource(object).create())
                .toList();

        create("{}");

        for (HasMetadata object : theirs) {
            awaitCondition(ConditionTypes.AVAILABLE, "False", Metadata.describe(object) + " was not made by Hostplane");
            assertThat(client.resource(object).get()).isEqualTo(object);
            client.resource(object).delete();
        }
        eventually(() -> assertThat(object(StatefulSet.class, "etcd").get()).isNotNull());
    }

    private void annotate(String name, String value) {
        MergePatch.annotate(client, object(HostedControlPlane.class, "c").require(), name, value);
    }

    private void giveAddress(String name) {
        object(Service.class, name)
                .subresource("status")
                .patch(MERGE, "{\"status\":{\"loadBalancer\":{\"ingress\":[{\"ip\":\"198.51.100.1\"}]}}}");
    }

    private List<String> services() {
        return client.services().inNamespace(namespace).list().getItems().stream()
                .filter(it -> !it.getMetadata().getName().startsWith("etcd"))
                .map(it -> "%s %s %d %s"
                        .formatted(
                                it.getMetadata().getName(),
                                it.getSpec().getType(),
                                it.getSpec().getPorts().get(0).getPort(),
                                it.getSpec().getPorts().get(0).getTargetPort().getValue()))
                .toList();
    }

    @Test
    void aRouteIsMadeOnceItsApiArrivesAndARoutersRefusalIsShown() {
        create("{networking: {apiServer: {allowedCIDRBlocks: [192.0.2.0/24]}}, %s}"
                .formatted(Examples.services("{type: Route}")));
        awaitCondition(ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION, "False", "serves no route.openshift.io");

        server.install(Route.class, "openshift");
        awaitCondition(ConditionTypes.PROGRESSING, "True", "Route " + namespace + "/kube-apiserver");
        Route route = object(Route.class, "kube-apiserver").get();
        assertThat(route.getSpec().getTls().getTermination()).isEqualTo("passthrough");
        assertThat(route.getMetadata().getAnnotations())
                .containsEntry("haproxy.router.openshift.io/ip_allowlist", "192.0.2.0/24");
        assertThat(object(Service.class, "kube-apiserver").get().getSpec().getExternalTrafficPolicy())
                .isEqualTo("Local");

        String status =
                "{\"status\":{\"ingress\":[{\"host\":\"%s.apps.test\",\"conditions\":[{\"type\":\"Admitted\",\"status\":\"%s\",\"reason\":\"HostAlreadyClaimed\"}]}]}}";
        object(Route.class, "konnectivity-server")
                .subresource("status")
                .patch(MERGE, status.formatted("tunnel", "True"));
        object(Route.class, "kube-apiserver").subresource("status").patch(MERGE, status.formatted("api", "False"));
        awaitCondition(ConditionTypes.DEGRADED, "True", "HostAlreadyClaimed");

        object(Route.class, "kube-apiserver").subresource("status").patch(MERGE, status.formatted("api", "True"));
        awaitPublishedAt("api.apps.test", 443);
        awaitCondition(ConditionTypes.ALLOWED_RANGES_ENFORCED, "True", "NetworkPolicy");
        awaitCondition(ConditionTypes.DEGRADED, "False", "No component");

        object(HostedControlPlane.class, "c").patch(MERGE, "{\"spec\":{\"kubeAPIServerDNSName\":\"own.test\"}}");
        eventually(() -> assertThat(object(Route.class, "kube-apiserver-custom")
                        .get()
                        .getSpec()
                        .getHost())
                .isEqualTo("own.test"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {type: NodePort, nodePort: {address: 999.0.0.1}}     | fips: false                                          | '999.0.0.1', is neither a DNS name nor an IP
            {type: NodePort, nodePort: {address: a.io, port: 80}}| fips: false                                          | The range of valid ports is 30000-32767
            {type: NodePort, nodePort: {address: 'fd00::1'}}     | fips: false                                          | "IPv6": not configured on this cluster
            {type: None}                                         | fips: false                                          | must be published as NodePort, LoadBalancer or Route
            {type: NodePort, nodePort: {address: a.io}}          | labels: {team: 'not a label'}                        | Invalid value: "not a label"
            {type: NodePort, nodePort: {address: a.io}}          | networking: {apiServer: {allowedCIDRBlocks: ['::/200']}}| allowedCIDRBlocks holds '::/200'
            {type: NodePort, nodePort: {address: a.io}}          | networking: {apiServer: {advertiseAddress: '::1'}}   | advertiseAddress (::1)
            """)
    void aWrongSpecIsNamed(String strategy, String field, String message) {
        create("{%s, %s}".formatted(field, Examples.services(strategy)));

        awaitCondition(ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION, "False", message);
    }

    @Test
    void theEgressPolicyFollowsTheManagementClustersAddresses() {
        create("{}");
        List<String> atFirst = List.of("10.96.0.0/16", "100.100.100.200/32", "168.63.129.16/32", "169.254.0.0/16");
        eventually(() -> assertThat(closedRanges()).isEqualTo(atFirst));
        List<HasMetadata> made = Stream.of("""
                        kind: Node
                        metadata: {name: one}
                        spec: {podCIDRs: [10.244.3.0/24]}
                        status: {addresses: [{type: InternalIP, address: 198.51.100.9}, {type: Hostname, address: one}]}
                        """, """
                        kind: Endpoints
                        metadata: {namespace: kube-system, name: dns}
                        subsets: [{addresses: [{ip: 10.244.3.2, nodeName: one}, {ip: 172.20.5.2, nodeName: one}], ports: [{port: 53}]}]
                        """, """
                        kind: Endpoints
                        metadata: {namespace: default, name: kubernetes}
                        subsets: [{addresses: [{ip: 192.0.2.1}], ports: [{port: 6443}]}]
                        """)
                .map(text -> client.resource("apiVersion: v1\n" + text).create())
                .toList();
        try {
            eventually(() -> assertThat(closedRanges())
                    .contains("192.0.2.1/32", "198.51.100.9/32", "10.244.3.0/24", "172.20.0.0/16"));

            // A refused setting must not hold the policy up.
            eventually(() -> object(StatefulSet.class, "etcd").require());
            object(HostedControlPlane.class, "c").patch(MERGE, "{\"spec\":{\"auditWebhook\":{\"name\":\"absent\"}}}");
            awaitCondition(ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION, "False", "spec.auditWebhook");
            client.resource(made.get(2))
                    .patch(
                            MERGE,
                            "{\"subsets\":[{\"addresses\":[{\"ip\":\"192.0.2.77\"}],\"ports\":[{\"port\":6443}]}]}");

            eventually(
                    () -> assertThat(closedRanges()).contains("192.0.2.77/32").doesNotContain("192.0.2.1/32"));
        } finally {
            made.forEach(object -> client.resource(object).delete());
        }
        eventually(() -> assertThat(closedRanges()).isEqualTo(atFirst));
    }

    @Test
    void theServicesOwnAddressClosesThePodsOfAClusterThatPublishesNoRange() {
        create("{}");
        HasMetadata node = client.resource("apiVersion: v1\nkind: Node\nmetadata: {name: without-ranges}")
                .create();
        try {
            eventually(() -> assertThat(closedRanges()).contains("100.70.0.0/16", "fd00:70::/56"));
        } finally {
            client.resource(node).delete();
        }
        eventually(() -> assertThat(closedRanges()).doesNotContain("100.70.0.0/16"));
    }

    private List<String> closedRanges() {
        return object(NetworkPolicy.class, "egress").require().getSpec().getEgress().get(0).getTo().stream()
                .flatMap(peer -> Stream.ofNullable(peer.getIpBlock()))
                .flatMap(block -> block.getExcept().stream())
                .toList();
    }

    @Test
    void aSnapshotIsNotFetchedFromLoopback() throws IOException {
        try (ServerSocketChannel own =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getAllByName("127.0.0.1")[0], 0))) {
            own.configureBlocking(false);
            String url =
                    "https://127.0.0.1:%d/snapshot.db".formatted(own.socket().getLocalPort());

            assertThatThrownBy(() -> service.getBean(Snapshots.class).read(namespace + "/c", url, Contents.IGNORED))
                    .hasMessageContainingAll("restoreSnapshotURL", "hostplane.tenants.allowed-ranges");
            assertThat(own.accept()).isNull();
        }
    }

    @Test
    void aReleaseFromElsewhereIsRefusedUnlessTheClusterHasRunIt() {
        String release = "mirror.test/kube-apiserver:v1.34.3";
        create("releaseImage: " + release);
        awaitCondition(ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION, "False", release, "is not allowed");
        assertThat(object(StatefulSet.class, "etcd").get()).isNull();

        object(HostedControlPlane.class, "c")
                .subresource("status")
                .patch(MERGE, "{\"status\":{\"releaseImage\":\"%s\"}}".formatted(release));

        eventually(() -> assertThat(etcdImage()).startsWith("mirror.test/etcd"));
        object(HostedControlPlane.class, "c")
                .patch(
                        MERGE,
                        "{\"metadata\":{\"annotations\":{\"hypershift.openshift.io/konnectivity-server-image\":\"mirror.test/other:1\"}}}");
        awaitCondition(ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION, "False", "mirror.test/other:1");
    }

    @Test
    void aClusterKeepsTheEtcdThatItHasRunAndGetsNoOlderOne() {
        create("{}");
        Resource<HostedControlPlane> controlPlane = object(HostedControlPlane.class, "c");
        eventually(() -> assertThat(etcdImage()).isEqualTo(EtcdVersion.V3_6.image()));
        eventually(() -> object(ServiceAccount.class, "default").require());

        // As the previous release has left it: with data, and with a ledger that knows no version.
        controlPlane.patch(MERGE, "{\"spec\":{\"pausedUntil\":\"true\"}}");
        awaitCondition(ConditionTypes.PROGRESSING, "False", "spec.pausedUntil");
        StatefulSet etcd = object(StatefulSet.class, "etcd")
                .patch(
                        PatchContext.of(PatchType.JSON),
                        "[{\"op\":\"replace\",\"path\":\"/spec/template/spec/containers/0/image\",\"value\":\"etcd:3.6.5-0\"}]");
        client.resource(etcd.getSpec()
                        .getVolumeClaimTemplates()
                        .get(0)
                        .edit()
                        .editMetadata()
                        .withNamespace(namespace)
                        .withName("data-etcd-0")
                        .endMetadata()
                        .build())
                .create();
        MergePatch.annotate(client, controlPlane.require(), Metadata.INITIALIZED, "true");
        controlPlane.patch(MERGE, "{\"spec\":{\"pausedUntil\":null}}");

        awaitCondition(ConditionTypes.PROGRESSING, "True", "Starting");
        assertThat(etcdImage()).isEqualTo("etcd:3.6.5-0");

        client.resource(new PodBuilder()
                        .withNewMetadataLike(etcd.getSpec().getTemplate().getMetadata())
                        .withNamespace(namespace)
                        .withName("newer")
                        .endMetadata()
                        .withNewSpec()
                        .addNewContainer()
                        .withName("etcd")
                        .withImage("etcd:3.7.0-0")
                        .endContainer()
                        .endSpec()
                        .build())
                .create();
        String status = """
                {"status": {"containerStatuses": [
                  {"name": "etcd", "image": "", "imageID": "", "ready": %s, "restartCount": 0, "state": {"running": {}}}]}}""";
        object(Pod.class, "newer").subresource("status").patch(MERGE, status.formatted(false));
        controlPlane.patch(MERGE, "{\"spec\":{\"pausedUntil\":\"true\"}}");
        awaitCondition(ConditionTypes.PROGRESSING, "False", "spec.pausedUntil");
        controlPlane.patch(MERGE, "{\"spec\":{\"pausedUntil\":null}}");
        awaitCondition(ConditionTypes.PROGRESSING, "True", "Starting");
        assertThat(etcdImage())
                .as("an etcd that has never served does not count")
                .isEqualTo("etcd:3.6.5-0");

        object(Pod.class, "newer").subresource("status").patch(MERGE, status.formatted(true));
        eventually(() -> assertThat(etcdImage()).isEqualTo("etcd:3.7.0-0"));
    }

    private String etcdImage() {
        return object(StatefulSet.class, "etcd")
                .require()
                .getSpec()
                .getTemplate()
                .getSpec()
                .getContainers()
                .get(0)
                .getImage();
    }

    @Test
    void etcdMembersOnOneNodeAreACondition() {
        create("controllerAvailabilityPolicy: HighlyAvailable");
        awaitCondition(ConditionTypes.ETCD_MEMBERS_SPREAD, "Unknown", "has a node");
        eventually(() -> object(ServiceAccount.class, "default").require());
        ObjectMeta marks = object(StatefulSet.class, "etcd")
                .require()
                .getSpec()
                .getTemplate()
                .getMetadata();

        for (String name : List.of("member-a", "member-b")) {
            client.resource(new PodBuilder()
                            .withNewMetadataLike(marks)
                            .withNamespace(namespace)
                            .withName(name)
                            .endMetadata()
                            .withNewSpec()
                            .withNodeName("only")
                            .addNewContainer()
                            .withName("etcd")
                            .withImage("none")
                            .endContainer()
                            .endSpec()
                            .build())
                    .create();
        }

        awaitCondition(ConditionTypes.ETCD_MEMBERS_SPREAD, "False", "member-a, member-b run on node only");
    }

    @Test
    void aClusterThatHasRunGetsNoEmptyEtcdInANewNamespace() {
        HostedControlPlane controlPlane = Fixtures.controlPlane("{}");
        controlPlane.getMetadata().setNamespace(namespace);
        controlPlane.getMetadata().setAnnotations(Map.of(Metadata.INITIALIZED, "true"));
        client.resource(controlPlane).create();

        awaitCondition(ConditionTypes.DEGRADED, "True", "etcd's data is missing");
        assertThat(object(StatefulSet.class, "etcd").get()).isNull();
    }

    @Test
    void everyPodPassesTheRestrictedLevel() {
        client.namespaces()
                .withName(namespace)
                .patch(MERGE, "{\"metadata\":{\"labels\":{\"pod-security.kubernetes.io/enforce\":\"restricted\"}}}");
        eventually(() -> object(ServiceAccount.class, "default").require());

        assertThat(Described.of("controllerAvailabilityPolicy: HighlyAvailable").templates())
                .hasSize(4)
                .allSatisfy((name, template) -> {
                    Pod pod = new PodBuilder()
                            .withNewMetadata()
                            .withNamespace(namespace)
                            .withName(name)
                            .endMetadata()
                            .withNewSpecLike(template.getSpec())
                            .withPriorityClassName(null)
                            .endSpec()
                            .build();
                    if (name.equals("etcd")) {
                        pod = pod.edit()
                                .editSpec()
                                .addNewVolume()
                                .withName("data")
                                .withNewPersistentVolumeClaim("data", false)
                                .endVolume()
                                .endSpec()
                                .build();
                    }
                    assertThat(client.resource(pod).dryRun().create()).isNotNull();

                    Pod root = pod.edit()
                            .editSpec()
                            .editSecurityContext()
                            .withRunAsUser(0L)
                            .endSecurityContext()
                            .endSpec()
                            .build();
                    assertThatThrownBy(() -> client.resource(root).dryRun().create())
                            .hasMessageContaining("violates PodSecurity");
                });
    }
}
