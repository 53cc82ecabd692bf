package io.hostplane.controlplane.operation;

import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.contract.Names;
import io.hostplane.common.apply.Secrets;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.ControllerManager;
import io.hostplane.controlplane.component.Scheduler;
import io.hostplane.controlplane.secret.SafeguardStore;
import io.hostplane.controlplane.spec.Safeguards;
import io.hostplane.local.management.LocalClients;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pki;
import io.hostplane.pki.Renewal;
import io.hostplane.pki.Tls;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.Minio;
import java.io.IOException;
import java.net.InetAddress;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** What a guest has without asking, with real programs: a new cluster, and one that an earlier release has made. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Lengthy
class SafeDefaultsTest {
    private static final String ENCRYPTION = Operation.ROTATE_ENCRYPTION_KEY.condition();
    private static final String CONFIG = "kas-secret-encryption-config";
    private static final String SAFEGUARDS = "safeguards.json";
    private static final String CONCURRENCY = "hostplane.operations.hardening-concurrency";
    private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);

    /** Its own, since the other tests' service would take these control planes too. */
    private ApiServer server;

    private ForkedService service;
    private Plane plane;

    // What the earlier cluster's turn leaves for the restore.
    private String unencrypted;
    private String bindingInBackup;
    private String revoked;

    @BeforeAll
    void start() {
        server = ApiServer.start();
        service = new ForkedService(server, Map.of(CONCURRENCY, "0"));
        plane = new Plane(server.client(), server.newNamespace()).create("new", "{}", Map.of());
        plane.await(ConditionTypes.AVAILABLE, Reasons.AS_EXPECTED, "answers");
    }

    @AfterAll
    void stop() {
        try (ApiServer _server = server;
                ForkedService _service = service) {
            assertThat(service.log().lines()).noneMatch(line -> line.contains("ERROR "));
            assertThat(server.audit().forbidden("hostplane-")).isEmpty();
        }
    }

    @Test
    @Order(1)
    void aNewClusterEncryptsFromItsFirstStart() {
        storeSecret();
        assertThat(storedSecrets()).isNotEmpty().allMatch(value -> value.startsWith("k8s:enc:aescbc:v1:key-"));

        plane.await(ENCRYPTION, Reasons.AS_EXPECTED, "own key");
        plane.awaitRest();
        assertThat(service.log()).containsOnlyOnce("Starting " + Component.API_SERVER);
    }

    @Test
    @Order(2)
    void aNewClusterTakesLogsOnlyFromAKubeletThatItHasSigned() throws IOException {
        plane.await(ConditionTypes.KUBELETS_VERIFIED, Reasons.AS_EXPECTED, "the cluster's CA");
        try (KubeletServer kubelet = new KubeletServer(plane, "node")) {
            assertThatThrownBy(kubelet::log).hasMessageContaining("unknown authority");

            kubelet.requestCertificate().run();

            assertThat(kubelet.log()).isEqualTo(KubeletServer.LOG);
        }
    }

    @Test
    @Order(3)
    void aLostOwnKeyIsNotMadeAnew() {
        Secret saved = plane.secret(CONFIG);
        server.client().resource(saved).delete();

        if (!Minio.isInstalled()) {
            plane.await(ConditionTypes.DEGRADED, Reasons.KEY_MATERIAL_LOST, CONFIG);
            assertThat(server.client().resource(saved).get()).isNull();
            server.client()
                    .resource(Secrets.ofEncoded(plane.namespace(), CONFIG, "Opaque", saved.getData()))
                    .create();
        }
        eventually(() -> assertThat(plane.secret(CONFIG).getData()).isEqualTo(saved.getData()));
        plane.awaitRest();
    }

    @Test
    @Order(4)
    void aRevocationRestartsNothingAndOutlastsAnOlderRootCa() {
        String old = plane.kubeconfig();
        String earlier = plane.secret("root-ca").getData().get(SAFEGUARDS);
        Map<String, ProcessGroup.Started> running = processes();
        assertThat(adminGroups()).contains(Names.ADMIN_GROUP).doesNotContain(Names.MASTERS_GROUP);
        assertThat(hasRights(old)).isTrue();

        assertThat(plane.run(Operation.REVOKE_KUBECONFIG, "first")).doesNotContain(Names.MASTERS_GROUP);

        assertThat(hasRights(old)).isFalse();
        assertThat(hasRights(plane.kubeconfig())).isTrue();
        assertThat(processes()).isEqualTo(running);

        String latest = plane.text("root-ca", SAFEGUARDS);
        eventually(() -> assertThat(plane.resource().get().getMetadata().getAnnotations())
                .containsEntry(StatusAnnotations.SAFEGUARDS, latest));
        patchSecret("root-ca", Map.of(SAFEGUARDS, earlier));
        eventually(() -> assertThat(plane.text("root-ca", SAFEGUARDS)).isEqualTo(latest));
        assertThat(hasRights(old)).isFalse();
    }

    @Test
    @Order(5)
    void certificatesAreRenewedAndReadWhileASettingIsRefused() throws IOException {
        plane.patchSpec("{\"auditWebhook\":{\"name\":\"absent\"}}");
        plane.await(ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION, Reasons.SECRET_NOT_FOUND, "spec.auditWebhook");
        Map<String, ProcessGroup.Started> before = processes();
        String kubeconfig = plane.kubeconfig();
        Instant aged = Instant.now().truncatedTo(ChronoUnit.SECONDS);

        Pki longAgo = Pki.withDefaults(Clock.offset(Clock.systemUTC(), Duration.ofDays(-300)));
        for (String secret : List.of("scheduler-server", "kube-controller-manager-kubeconfig")) {
            Credential old = longAgo.issue(
                    Identity.of(Secrets.credential(plane.secret(secret)).certificate()),
                    KubeletServer.authorityOf(plane));
            patchSecret(secret, Secrets.ofCredential("", "", old).getData());
        }

        eventually(() -> assertThat(List.of(Scheduler.NAME, ControllerManager.NAME))
                .allSatisfy(
                        name -> assertThat(processes().get(name)).isNotNull().isNotEqualTo(before.get(name))));
        X509Certificate renewed =
                Secrets.credential(plane.secret("scheduler-server")).certificate();
        assertThat(Renewal.issuedAt(renewed)).isAfterOrEqualTo(aged);
        eventually(() -> assertThat(servedAt(Scheduler.NAME)).isEqualTo(renewed));
        assertThat(processes().get(Component.API_SERVER)).isEqualTo(before.get(Component.API_SERVER));
        try (KubernetesClient controllers =
                LocalClients.open(plane.text("kube-controller-manager-kubeconfig", "kubeconfig"), "test")) {
            assertThat(controllers.nodes().list().getItems()).hasSize(1);
        }

        plane.run(Operation.REVOKE_KUBECONFIG, "while refused");
        assertThat(hasRights(kubeconfig)).isFalse();
        assertThat(hasRights(plane.kubeconfig())).isTrue();
    }

    @Test
    @Order(6)
    void anEarlierClusterWaitsForItsTurnAndItsKubeletsForTheirCertificates() throws IOException {
        plane.delete();
        String masters = createAsAnEarlierRelease();
        Map<String, ProcessGroup.Started> running = processes();

        eventually(() -> assertThat(adminGroups()).contains(Names.ADMIN_GROUP).doesNotContain(Names.MASTERS_GROUP));
        assertThat(hasRights(plane.kubeconfig())).isTrue();
        plane.await(ENCRYPTION, Reasons.POSTPONED, "its turn");
        plane.await(ConditionTypes.KUBELETS_VERIFIED, Reasons.POSTPONED, "its turn");
        storeSecret();
        assertThat(storedSecrets()).anyMatch(value -> value.contains("in the clear"));
        if (Minio.isInstalled()) {
            unencrypted = plane.backUp("before the turn");
            bindingInBackup = bindingUid();
        }

        try (KubeletServer signed = new KubeletServer(plane, "signed");
                KubeletServer late = new KubeletServer(plane, "late")) {
            signed.requestCertificate().run();
            Runnable approval = late.requestCertificate();
            assertThat(processes()).isEqualTo(running);
            service.whileDead(() -> {}, Map.of(CONCURRENCY, "1"));

            plane.await(ENCRYPTION, Reasons.AS_EXPECTED, "own key");
            assertThat(storedSecrets()).isNotEmpty().allMatch(value -> value.startsWith("k8s:enc:"));
            assertThat(plane.await(
                            ConditionTypes.KUBELETS_VERIFIED, Reasons.HELD_BACK_BY_NODES, "back: late has a request"))
                    .doesNotContain("signed has");
            assertThat(late.log()).isEqualTo(KubeletServer.LOG);

            approval.run();

            plane.await(ConditionTypes.KUBELETS_VERIFIED, Reasons.AS_EXPECTED, "the cluster's CA");
            assertThat(List.of(signed.log(), late.log())).containsOnly(KubeletServer.LOG);
        }
        try (KubeletServer stranger = new KubeletServer(plane, "stranger")) {
            assertThatThrownBy(stranger::log).hasMessageContaining("unknown authority");
        }
        revoked = plane.kubeconfig();
        assertThat(plane.run(Operation.REVOKE_KUBECONFIG, "first"))
                .contains(Names.MASTERS_GROUP, "rotation of the CAs");
        assertThat(hasRights(masters)).isTrue();
    }

    @Test
    @Order(7)
    void anOlderBackupEndsEncryptedAndBringsNoRevokedKubeconfigBack() {
        Minio.shared();
        String key = plane.secret(CONFIG).getData().get("own.key");

        plane.run(Operation.RESTORE, unencrypted);

        assertThat(hasRights(revoked)).isFalse();
        assertThat(bindingUid()).as("The backup's binding was never loaded").isNotEqualTo(bindingInBackup);
        eventually(() -> assertThat(storedSecrets()).isNotEmpty().allMatch(value -> value.startsWith("k8s:enc:")));
        assertThat(plane.secret(CONFIG).getData()).containsEntry("own.key", key);
    }

    @Test
    @Order(8)
    void kubeletsOfEitherCaAreVerifiedDuringARotation() throws IOException {
        plane.awaitRest();
        try (KubeletServer old = new KubeletServer(plane, "old")) {
            old.requestCertificate().run();
            String rotation = plane.ask(Operation.ROTATE_CA, "first");
            plane.await(Operation.ROTATE_CA.condition(), Reasons.IN_PROGRESS, rotation, "trust the old CA alone");
            try (KubeletServer rejoined = new KubeletServer(plane, "rejoined")) {
                rejoined.requestCertificate().run();
                assertThat(List.of(old.log(), rejoined.log())).containsOnly(KubeletServer.LOG);

                String followed = "{\"metadata\":{\"labels\":{\"node-restriction.kubernetes.io/hostplane-ca\":\"%s\"}}}"
                        .formatted(plane.text("root-ca", Operation.ROTATION_ENTRY));
                try (KubernetesClient guest = plane.connect()) {
                    guest.nodes().resources().forEach(node -> node.patch(MERGE, followed));
                }
                plane.await(Operation.ROTATE_CA.condition(), Reasons.AS_EXPECTED, rotation);

                assertThat(rejoined.log()).isEqualTo(KubeletServer.LOG);
                assertThatThrownBy(old::log).hasMessageContaining("unknown authority");
            }
        }
        assertThat(plane.run(Operation.REVOKE_KUBECONFIG, "second")).doesNotContain(Names.MASTERS_GROUP);
    }

    /** Runs a cluster without the safe defaults, and leaves it as a release without them would. Returns its admin kubeconfig. */
    private String createAsAnEarlierRelease() {
        plane = new Plane(server.client(), server.newNamespace());
        Credential root = Pki.withDefaults(Clock.systemUTC()).newAuthority("root-ca");
        plane.store(
                "root-ca",
                Map.of(
                        "ca.crt",
                        root.certificatePem(),
                        "ca.key",
                        root.keyPem(),
                        SAFEGUARDS,
                        SafeguardStore.text(Safeguards.NONE)));
        plane.create("earlier", "{}", Map.of()).awaitRest();
        Credential admin =
                Pki.withDefaults(Clock.systemUTC()).issue(Identity.client("system:admin", Names.MASTERS_GROUP), root);
        String kubeconfig = KubeletServer.kubeconfigOf(plane).withCertificate("system:admin", admin);
        service.whileDead(
                () -> {
                    try (KubernetesClient guest = plane.connect()) {
                        guest.rbac()
                                .clusterRoleBindings()
                                .withName(Names.ADMIN_GROUP)
                                .delete();
                    }
                    patchSecret("root-ca", Collections.singletonMap(SAFEGUARDS, null));
                    patchSecret(
                            Names.ADMIN_KUBECONFIG,
                            Secrets.of(
                                            "",
                                            "",
                                            Map.of(
                                                    "tls.crt",
                                                    admin.certificatePem(),
                                                    "tls.key",
                                                    admin.keyPem(),
                                                    "kubeconfig",
                                                    kubeconfig))
                                    .getData());
                    server.client()
                            .resource(plane.secret(Names.SERVICE_NETWORK_KUBECONFIG))
                            .delete();
                    plane.annotate(StatusAnnotations.SAFEGUARDS, null);
                },
                Map.of());
        return kubeconfig;
    }

    private void patchSecret(String name, Map<String, String> encoded) {
        ObjectNode patch = JsonNodeFactory.instance.objectNode();
        encoded.forEach(patch.putObject("data")::put);
        server.client().secrets().inNamespace(plane.namespace()).withName(name).patch(MERGE, patch.toString());
    }

    private void storeSecret() {
        try (KubernetesClient guest = plane.connect()) {
            guest.resource(Secrets.of("default", "mine", Map.of("key", "in the clear")))
                    .create();
        }
    }

    /** As etcd has them. */
    private List<String> storedSecrets() {
        List<String> values = new ArrayList<>();
        plane.etcd(service).scan("/registry/secrets/", 0, entry -> values.add(new String(entry.value(), UTF_8)));
        return values;
    }

    private String bindingUid() {
        try (KubernetesClient guest = plane.connect()) {
            return guest.rbac()
                    .clusterRoleBindings()
                    .withName(Names.ADMIN_GROUP)
                    .require()
                    .getMetadata()
                    .getUid();
        }
    }

    private List<String> adminGroups() {
        return Identity.of(
                        Secrets.credential(plane.secret(Names.ADMIN_KUBECONFIG)).certificate())
                .groups();
    }

    private Map<String, ProcessGroup.Started> processes() {
        return service.guest(plane.namespace()).state().started();
    }

    private Certificate servedAt(String port) throws IOException {
        try (SSLSocket socket = (SSLSocket) Tls.sockets(plane.text("root-ca", "ca.crt"), Optional.empty())
                .createSocket(
                        InetAddress.getLoopbackAddress(),
                        service.guest(plane.namespace()).state().ports().get(port))) {
            return socket.getSession().getPeerCertificates()[0];
        }
    }

    /** Throws if the guest does not answer. */
    private static boolean hasRights(String kubeconfig) {
        try (KubernetesClient client = LocalClients.open(kubeconfig, "test")) {
            client.secrets().inAnyNamespace().list();
            return true;
        } catch (KubernetesClientException e) {
            assertThat(e.getCode()).as(e.toString()).isEqualTo(403);
            return false;
        }
    }
}
