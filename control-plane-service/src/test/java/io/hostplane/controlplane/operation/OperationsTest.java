package io.hostplane.controlplane.operation;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.eventuallyGet;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.NodeBuilder;
import io.fabric8.kubernetes.api.model.authentication.TokenRequestBuilder;
import io.fabric8.kubernetes.api.model.certificates.v1.CertificateSigningRequest;
import io.fabric8.kubernetes.api.model.certificates.v1.CertificateSigningRequestBuilder;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBindingBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.BootstrapToken;
import io.hostplane.api.contract.Names;
import io.hostplane.api.value.EtcdVersion;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.Scheduler;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.management.LocalClients;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.local.process.ProcessId;
import io.hostplane.local.programs.EtcdProgram;
import io.hostplane.local.programs.UserCache;
import io.hostplane.pki.CertificateRequest;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.KeyAlgorithm;
import io.hostplane.pki.Kubeconfig;
import io.hostplane.pki.Pem;
import io.hostplane.support.etcd.EtcdClient;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.Minio;
import io.hostplane.testing.NumberedWrites;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

/** The years of one cluster, with real programs. Each test leaves it well for the next. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OperationsTest {
    private static final String ENCRYPTED = "secretEncryption: {type: aescbc, aescbc: {activeKey: {name: first}}}";
    private static final String UPGRADED = Operation.UPGRADE.condition();
    private static final String ENCRYPTION = Operation.ROTATE_ENCRYPTION_KEY.condition();

    /** Its own, since the other tests' service would take these control planes too. */
    ApiServer server;

    ForkedService service;
    private Plane plane;

    @BeforeAll
    void start() {
        Workspace.programs(new KubernetesVersion(1, 33, 4));
        server = ApiServer.start();
        service = new ForkedService(server, Map.of());
        plane = newPlane()
                .create("c", "releaseImage: 'kube-apiserver:v1.33.4'", Map.of())
                .awaitRest();
        if (Minio.isInstalled()) {
            plane.awaitFirstBackup();
        }
    }

    @AfterAll
    void stop() {
        try (ApiServer _server = server;
                ForkedService _service = service) {
            assertThat(service.log().lines())
                    .noneMatch(line -> line.matches(".*( ERROR |PRIVATE KEY|LS0tLS1CRUdJTi).*"));
            assertThat(server.audit().forbidden("hostplane-")).isEmpty();
        }
    }

    private Plane newPlane() {
        Plane created = new Plane(server.client(), server.newNamespace());
        created.store("first", Map.of("key", "the first key..."));
        return created;
    }

    private void upgradeTo(String version) {
        plane.patchSpec("{\"releaseImage\":\"kube-apiserver:%s\"}".formatted(version));
    }

    private EtcdVersion runningEtcd() {
        return EtcdProgram.version(
                        Path.of("/proc/" + processes().get(Component.ETCD).id().pid() + "/exe"))
                .orElseThrow();
    }

    private static EtcdVersion installedEtcd(String kubernetes) {
        return EtcdProgram.version(
                        Workspace.programs(KubernetesVersion.parse(kubernetes).orElseThrow())
                                .resolve("etcd"))
                .orElseThrow();
    }

    private Map<String, ProcessGroup.Started> processes() {
        return service.guest(plane.namespace()).state().started();
    }

    @Test
    @Order(1)
    void anUpgradeGoesInOrderAndAWrongOneChangesNothing() {
        try (NumberedWrites writes = plane.write()) {
            Map<String, ProcessGroup.Started> before = processes();
            assertThat(runningEtcd()).isEqualTo(installedEtcd("v1.33.4"));
            upgradeTo("v1.35.0");
            plane.await(UPGRADED, Reasons.REFUSED, "runs v1.33.4", "1.33 or 1.34");
            upgradeTo("v1.32.9");
            plane.await(
                    ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION,
                    Reasons.INVALID_CONFIGURATION,
                    "asks for v1.32.9");
            upgradeTo("v1.34.999");
            plane.await(UPGRADED, Reasons.VERSION_NOT_INSTALLED, "install-programs v1.34.999");
            assertThat(processes()).isEqualTo(before);

            upgradeTo("v1.34.3");
            plane.await(UPGRADED, Reasons.AS_EXPECTED, "v1.34.3");

            writes.assertNoneLost();
        }
        assertThat(plane.resource().get().status().version()).isEqualTo("1.34.3");
        assertThat(runningEtcd()).isEqualTo(installedEtcd("v1.34.3"));
        if (Workspace.ownEtcd(UserCache.DEFAULT_VERSION).isPresent()) {
            assertThat(runningEtcd()).isGreaterThan(installedEtcd("v1.33.4"));
        }
        assertThat(Stream.of(Component.ETCD, Component.API_SERVER, Scheduler.NAME)
                        .map(name -> processes().get(name).epochMillis()))
                .isSorted();
        assertThat(processes().values())
                .hasSize(4)
                .allSatisfy(process -> assertThat(
                                Files.readString(Path.of("/proc/" + process.id().pid() + "/cmdline")))
                        .contains("/v1.34.3/"));
        if (Minio.isInstalled()) {
            plane.await(Operation.BACKUP.condition(), Reasons.AS_EXPECTED, "before the upgrade to v1.34.3");
            assertThat(OperationState.read(plane.ledger().get()).backedUpTo().toEpochMilli())
                    .isLessThan(processes().get(Component.ETCD).epochMillis());
        }
    }

    @Test
    @Order(2)
    @Lengthy
    void theCasRotateOnceTheNodesHaveFollowedAndTheSigningKeyAfterThem() {
        String oldKubeconfig = plane.kubeconfig();
        Credential oldAdmin = Secrets.credential(plane.secret(Names.ADMIN_KUBECONFIG));
        Credential oldEtcdClient = plane.etcdClient();
        String oldToken = token();
        String oldBootstrap = bootstrapToken();
        try (NumberedWrites writes = plane.write();
                KubernetesClient before = plane.connect()) {
            Stream.of("rejoined", "gone")
                    .forEach(name -> before.resource(new NodeBuilder()
                                    .withNewMetadata()
                                    .withName(name)
                                    .addToLabels(BootNames.NODE_POOL, "pool")
                                    .endMetadata()
                                    .build())
                            .create());
            String rotation = plane.ask(Operation.ROTATE_CA, "first");
            plane.await(
                    Operation.ROTATE_CA.condition(),
                    Reasons.IN_PROGRESS,
                    rotation,
                    "gone, rejoined",
                    "user-data pool -n clusters --rejoin");
            plane.await(
                    Operation.ROTATE_SIGNING_KEY.condition(),
                    Reasons.POSTPONED,
                    plane.ask(Operation.ROTATE_SIGNING_KEY, "first"),
                    "the rotation of the CAs");
            assertThat(Pem.readCertificates(plane.text("root-ca", "ca.crt"))).hasSize(2);
            assertThat(isAccepted(oldKubeconfig)).as("During the overlap").isTrue();

            join("gone", oldBootstrap);
            join("rejoined", bootstrapToken());
            plane.await(Operation.ROTATE_CA.condition(), Reasons.IN_PROGRESS, "alone: gone.");
            before.nodes().withName("gone").delete();
            plane.await(Operation.ROTATE_CA.condition(), Reasons.AS_EXPECTED, rotation);
            // The signing key's rotation begins at once, and restarts the API server.
            assertThat(isTokenAccepted(oldToken)).isTrue();
            plane.await(Operation.ROTATE_SIGNING_KEY.condition(), Reasons.AS_EXPECTED, "accepted until");
            String newToken = token();

            eventually(() -> assertThat(plane.text("kas-service-account-keys", "verifying.pub"))
                    .isEqualTo(plane.text("sa-signing-key", "service-account.pub")));
            eventually(() -> assertThat(isTokenAccepted(oldToken)).isFalse());
            plane.awaitRest();
            assertThat(isTokenAccepted(newToken)).isTrue();
            writes.assertNoneLost();
        }
        assertThat(Pem.readCertificates(plane.text("root-ca", "ca.crt"))).hasSize(1);
        assertThat(plane.secret("root-ca").getData())
                .containsOnlyKeys("ca.crt", "ca.key", Operation.ROTATION_ENTRY, "safeguards.json");
        assertThat(isAccepted(guest().withCertificate("old", oldAdmin))).isFalse();
        assertThatThrownBy(EtcdClient.of(
                        plane.etcdUrl(service), plane.text("etcd-signer", "ca.crt"), oldEtcdClient, () -> {})::revision)
                .isInstanceOf(Problem.class);
    }

    @Test
    @Order(3)
    @Lengthy
    void theSpecsKeyReplacesTheOwnAndTheNextWaitsForAHibernatedClusterToWake() {
        try (NumberedWrites writes = plane.write()) {
            plane.patchSpec(
                    "{\"secretEncryption\":{\"type\":\"aescbc\",\"aescbc\":{\"activeKey\":{\"name\":\"first\"}}}}");
            plane.await(ENCRYPTION, Reasons.AS_EXPECTED, "Secret first.");
            Set<String> first = keysInEtcd();
            assertThat(first).singleElement().asString().startsWith("k8s:enc:aescbc:v1:key-");
            String kubeconfig = plane.kubeconfig();
            List<ProcessId> running =
                    processes().values().stream().map(ProcessGroup.Started::id).toList();

            plane.annotate(Operation.HIBERNATE, " True ");
            plane.await(ConditionTypes.HIBERNATED, Reasons.AS_EXPECTED, "Nothing runs");
            plane.await(ConditionTypes.AVAILABLE, Reasons.HIBERNATED, "wake");
            assertThat(running).noneMatch(ProcessId::alive);
            plane.store("second", Map.of("key", "the second key.."));
            plane.patchSpec("{\"secretEncryption\":{\"aescbc\":{\"activeKey\":{\"name\":\"second\"}}}}");
            plane.await(ENCRYPTION, Reasons.POSTPONED, "woken");
            server.client().resource(plane.secret("scheduler-server")).delete();
            eventually(() -> plane.secret("scheduler-server"));
            assertThat(processes()).isEmpty();

            plane.annotate(Operation.HIBERNATE, null);
            plane.await(ENCRYPTION, Reasons.AS_EXPECTED, "Secret second.", "may be deleted");

            writes.assertNoneLost();
            assertThat(plane.kubeconfig()).isEqualTo(kubeconfig);
            assertThat(keysInEtcd()).hasSize(1).doesNotContainAnyElementsOf(first);
            assertThat(plane.text("kas-secret-encryption-config", "config.json"))
                    .containsOnlyOnce("key-");
        }
    }

    @Test
    @Order(4)
    void aRestoreBringsBackWhatABackupHeldAndKeepsWhatItReplaces() throws IOException {
        S3Client s3 = Minio.shared().client();
        // More than etcd's gateway gives in one answer.
        byte[] large = new byte[1 << 20];
        IntStream.range(0, 6)
                .forEach(i -> plane.etcd(service)
                        .put(
                                List.of(new EtcdClient.Entry(("/registry/large/" + i).getBytes(UTF_8), large, false)),
                                "0"));
        try (NumberedWrites writes = plane.write()) {
            List<String> before = writes.acknowledged();
            String backup = plane.backUp("before");
            writes.assertNoneLost();
            writes.assertNoneLost();
            String after = writes.acknowledged().get(writes.acknowledged().size() - 1);
            long revision = plane.etcd(service).revision();

            byte[] stored = s3.getObjectAsBytes(
                            request -> request.bucket(service.bucket()).key("clusters/c/" + backup))
                    .asByteArray();
            stored[stored.length - 20] ^= 1;
            s3.putObject(
                    request -> request.bucket(service.bucket()).key("clusters/c/20200101-000000.000-0"),
                    RequestBody.fromBytes(stored));
            Map<String, ProcessGroup.Started> running = processes();
            plane.await(
                    Operation.RESTORE.condition(),
                    Reasons.REFUSED,
                    plane.ask(Operation.RESTORE, "20200101-000000.000-0"),
                    "is damaged");
            plane.await(
                    Operation.RESTORE.condition(),
                    Reasons.REFUSED,
                    plane.ask(Operation.RESTORE, "../d/x"),
                    "no such backup",
                    backup);
            assertThat(processes()).isEqualTo(running);

            String outcome = plane.run(Operation.RESTORE, backup + " # again");

            assertThat(writes.stored()).containsAll(before).doesNotContain(after);
            List<byte[]> restored = new ArrayList<>();
            plane.etcd(service).scan("/registry/large/", 0, entry -> restored.add(entry.value()));
            assertThat(restored).hasSize(6).containsOnly(large);
            assertThat(plane.etcd(service).revision()).isGreaterThan(revision + 1_000_000_000);
            assertThatThrownBy(() -> plane.etcd(service).scan("/registry/", revision, entry -> {}))
                    .hasMessageContaining("compacted");
            assertThat(Files.readString(
                            Path.of(outcome.replaceFirst(".* is in (/.+), which you.*", "$1"), "member/snap/db"),
                            StandardCharsets.ISO_8859_1))
                    .contains(after);
        }
        plane.awaitRest();
    }

    @Test
    @Order(5)
    @Lengthy
    void lostDataComesBackFromTheNewestBackupOnlyWhenAskedFor() {
        Minio.shared();
        String recovered = Operation.RECOVER_QUORUM.condition();
        plane.await(recovered, Reasons.REFUSED, plane.ask(Operation.RECOVER_QUORUM, "needless"), "has a quorum");
        try (NumberedWrites writes = plane.write()) {
            List<String> before = writes.acknowledged();
            plane.annotate(Operation.BACKUP_RETENTION, "1");
            String newest = plane.backUp("newest");
            assertThat(service.backups("c"))
                    .as("Another series stays")
                    .containsExactly("20200101-000000.000-0", newest);
            ProcessGroup guest = service.guest(plane.namespace());
            guest.locked(() -> PrivateFiles.delete(guest.directory().resolve("data/etcd")));
            guest.stop(Component.ETCD);
            plane.await(ConditionTypes.DEGRADED, Reasons.ETCD_DATA_LOST, "never started");

            assertThat(plane.run(Operation.RECOVER_QUORUM, "now")).contains(newest, "What was written after");

            assertThat(writes.stored()).containsAll(before);
        }
        plane.awaitRest();
    }

    @Test
    @Order(6)
    @Lengthy
    void aBackupOutlivesItsClusterWhoseKubeconfigWorksForTheRestoredOne() {
        Minio.shared();
        String kubeconfig = plane.kubeconfig();

        try (NumberedWrites writes = new NumberedWrites(() -> kubeconfig)) {
            List<String> before = writes.acknowledged();
            plane.backUp("last");
            plane.delete();

            plane = newPlane().create("c", "infraID: another", Map.of("hostplane.io/restore-from", "Latest"));
            plane.await(ENCRYPTION, Reasons.AS_EXPECTED, "own key");
            plane.patchSpec(server.client()
                    .getKubernetesSerialization()
                    .unmarshal(ENCRYPTED, JsonNode.class)
                    .toString());

            plane.await(ENCRYPTION, Reasons.AS_EXPECTED, "Secret first.");
            assertThat(writes.stored()).containsAll(before);
        }
    }

    /** How the stored Secrets begin. */
    private Set<String> keysInEtcd() {
        Set<String> keys = new HashSet<>();
        plane.etcd(service).scan("/registry/secrets/", 0, entry -> keys.add(new String(entry.value(), 0, 38, UTF_8)));
        return keys;
    }

    private Kubeconfig guest() {
        return new Kubeconfig(
                "guest", plane.resource().get().status().controlPlaneEndpoint().url(), plane.text("root-ca", "ca.crt"));
    }

    /** Throws if the guest does not answer. */
    private static boolean isAccepted(String kubeconfig) {
        try (KubernetesClient client = LocalClients.open(kubeconfig, "test")) {
            client.raw("/api");
            return true;
        } catch (KubernetesClientException e) {
            // A client shows no certificate of a CA that the server does not name, and is then anonymous.
            assertThat(e.getCode()).as(e.toString()).isIn(401, 403);
            return false;
        }
    }

    /** Only a 401 refuses a token. An API server that has just started answers 403 until it has read its roles, and is asked again. */
    private boolean isTokenAccepted(String token) {
        return eventuallyGet(() -> {
            try (KubernetesClient client = LocalClients.open(guest().withToken("user", token), "test")) {
                client.raw("/api");
                return true;
            } catch (KubernetesClientException e) {
                assertThat(e.getCode()).as(e.toString()).isEqualTo(401);
                return false;
            }
        });
    }

    private String token() {
        try (KubernetesClient guest = plane.connect()) {
            var account = guest.serviceAccounts().inNamespace("default").withName("default");
            return eventuallyGet(() -> account.tokenRequest(
                            new TokenRequestBuilder().withNewSpec().endSpec().build()))
                    .getStatus()
                    .getToken();
        }
    }

    /** As guest-config-service keeps it. */
    private String bootstrapToken() {
        BootstrapToken token = BootstrapToken.generate("pool", Instant.now().plusSeconds(3600), "", "");
        try (KubernetesClient guest = plane.connect()) {
            Instant created = Instant.parse(
                    guest.resource(token.toGuestSecret()).create().getMetadata().getCreationTimestamp());
            for (String role : List.of(
                    "system:node-bootstrapper", "system:certificates.k8s.io:certificatesigningrequests:nodeclient")) {
                guest.resource(new ClusterRoleBindingBuilder()
                                .withNewMetadata()
                                .withName("test:" + role)
                                .endMetadata()
                                .withNewRoleRef("rbac.authorization.k8s.io", "ClusterRole", role)
                                .addNewSubject("rbac.authorization.k8s.io", "Group", "system:bootstrappers", null)
                                .build())
                        .serverSideApply();
            }
            // Objects and certificates know their times to the second.
            eventually(() -> assertThat(Instant.now()).isAfter(created.plusSeconds(1)));
        }
        return token.token();
    }

    /** As a kubelet bootstraps. */
    private void join(String node, String token) {
        String pem = CertificateRequest.write(
                Identity.client("system:node:" + node, "system:nodes"), KeyAlgorithm.ECDSA_P256.generate());
        CertificateSigningRequest request = new CertificateSigningRequestBuilder()
                .withNewMetadata()
                .withName(node)
                .endMetadata()
                .withNewSpec()
                .withSignerName("kubernetes.io/kube-apiserver-client-kubelet")
                .withUsages("digital signature", "client auth")
                .withRequest(Base64.getEncoder().encodeToString(pem.getBytes(UTF_8)))
                .endSpec()
                .build();
        try (KubernetesClient kubelet = LocalClients.open(guest().withToken("kubelet", token), "test")) {
            eventually(() -> kubelet.resource(request).create());
            eventually(
                    () -> assertThat(kubelet.resource(request).get().getStatus().getCertificate())
                            .isNotNull());
        }
    }
}
