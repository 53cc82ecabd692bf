package io.hostplane.controlplane.operation;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhookConfigurationBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.common.apply.Secrets;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Pki;
import io.hostplane.pki.Tls;
import io.hostplane.support.etcd.EtcdClient;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.Minio;
import io.hostplane.testing.NumberedWrites;
import io.hostplane.testing.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.net.ssl.HttpsURLConnection;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;

/** Operations in rarer surroundings: a failing bucket, others' data, a full etcd, and short lifetimes. */
@Lengthy
class HardshipsIT {
    private static final String BACKUP = Operation.BACKUP.condition();
    private static final String RESTORE = Operation.RESTORE.condition();
    private static final Pki PKI = Pki.withDefaults(Clock.systemUTC());
    private static final Credential WEB_CA = PKI.newAuthority("web");

    private static ApiServer server;
    private static ForkedService service;

    private final List<Plane> planes = new ArrayList<>();

    @BeforeAll
    static void start() {
        server = ApiServer.start();
        service = new ForkedService(
                server,
                Map.of(
                        "hostplane.releases.ca-bundle",
                        WEB_CA.certificatePem(),
                        "hostplane.operations.erasure-patience",
                        "1s",
                        "hostplane.operations.etcd-check-interval",
                        "2s"));
    }

    @AfterEach
    void deletePlanes() {
        Collections.reverse(planes);
        planes.forEach(Plane::delete);
    }

    @AfterAll
    static void stop() {
        service.close();
        server.close();
    }

    private Plane newPlane() {
        planes.add(new Plane(server.client(), server.newNamespace()));
        return planes.get(planes.size() - 1);
    }

    @Test
    void aBucketThatIsFullOrDownHarmsNothingAndMissedBackupsAreTakenOnce() throws IOException {
        Minio minio = Minio.shared();
        Plane plane = newPlane().create("unlucky", "{}", Map.of()).awaitFirstBackup();
        Map<String, ProcessGroup.Started> running =
                service.guest(plane.namespace()).state().started();
        String endpoint = "hostplane.backup.endpoint";
        Map<String, String> working = Map.of(endpoint, service.property(endpoint));
        try (NumberedWrites writes = plane.write()) {
            minio.limit(service.bucket(), 1000);
            plane.await(BACKUP, Reasons.BUCKET_UNAVAILABLE, plane.ask(Operation.BACKUP, "now"), "Make room");
            minio.limit(service.bucket(), 0);
            plane.await(BACKUP, Reasons.AS_EXPECTED, "verified");
            assertThat(minio.client()
                            .listMultipartUploads(request -> request.bucket(service.bucket()))
                            .uploads())
                    .noneMatch(upload -> upload.key().startsWith("clusters/unlucky/"));

            plane.annotate(Operation.BACKUP_SCHEDULE, "sometimes");
            plane.await(BACKUP, Reasons.INVALID_CONFIGURATION, Operation.BACKUP_SCHEDULE, "five fields");
            plane.annotate(Operation.BACKUP_SCHEDULE, "0 0 1 1 *");
            plane.await(BACKUP, Reasons.AS_EXPECTED, "verified");
            int nobody =
                    Workspace.ports().claimAny(service.guest(plane.namespace()).directory());
            service.whileDead(
                    () -> {
                        OperationState state = OperationState.read(
                                        plane.ledger().get())
                                .with(next -> next.backedUpTo = Instant.now().minus(Duration.ofDays(5 * 365)));
                        plane.ledger()
                                .edit(stored -> stored.edit()
                                        .withData(state.toConfigMap("").getData())
                                        .build());
                    },
                    Map.of(endpoint, "http://127.0.0.1:" + nobody));
            plane.await(BACKUP, Reasons.BUCKET_UNAVAILABLE, "scheduled", "cannot be reached");
            service.whileDead(() -> {}, working);
            plane.await(BACKUP, Reasons.AS_EXPECTED, "scheduled");

            throughout(
                    Duration.ofSeconds(2),
                    () -> assertThat(service.backups("unlucky")).hasSize(3));
            writes.assertNoneLost();
        }
        assertThat(service.guest(plane.namespace()).state().started()).isEqualTo(running);
    }

    @Test
    void aRestoreOnAnUnmanagedEtcdTouchesNoOtherKeyAndTakesNoNamesakesBackup() throws IOException {
        Minio minio = Minio.shared();
        Plane host = newPlane().create("tenant", "{}", Map.of()).awaitRest();
        Plane tenant = onEtcdOf(host, newPlane(), "tenant", Map.of()).awaitRest();
        EtcdClient etcd = host.etcd(service);
        String neighbour = "/hostplane/" + tenant.namespace() + "/t2/";
        etcd.put(List.of(new EtcdClient.Entry((neighbour + "key").getBytes(UTF_8), new byte[1], false)), "0");

        try (NumberedWrites others = host.write();
                NumberedWrites own = tenant.write()) {
            List<String> before = own.acknowledged();
            String backup = tenant.backUp("own");
            own.assertNoneLost();
            own.assertNoneLost();
            String after = own.acknowledged().get(own.acknowledged().size() - 1);
            tenant.await(
                    RESTORE, Reasons.REFUSED, tenant.ask(Operation.RESTORE, host.backUp("foreign")), "another cluster");

            minio.limit(service.bucket(), 1000);
            tenant.await(
                    RESTORE,
                    Reasons.BUCKET_UNAVAILABLE,
                    tenant.ask(Operation.RESTORE, backup + " # in vain"),
                    "Make room");
            tenant.annotate("hostplane.io/restore-from", null);
            own.assertNoneLost();
            minio.limit(service.bucket(), 0);

            String outcome = tenant.run(Operation.RESTORE, backup);

            assertThat(own.stored()).containsAll(before).doesNotContain(after);
            others.assertNoneLost();
            String replaced = outcome.replaceFirst(".*/(\\S+-replaced),.*", "$1");
            assertThat(minio.keys(service.bucket(), "clusters/tenant/")).contains("clusters/tenant/" + replaced);
            tenant.run(Operation.RESTORE, replaced);
            assertThat(own.stored()).contains(after);
        }
        List<EtcdClient.Entry> kept = new ArrayList<>();
        etcd.scan(neighbour, 0, kept::add);
        assertThat(kept).hasSize(1);
    }

    @Test
    void keptKeysNeedTheirEncryptionKeyAndAFailedErasureIsAnEvent() {
        Plane host = newPlane().create("host", "{}", Map.of()).awaitRest();
        Plane plane = onEtcdOf(
                        host,
                        new Plane(server.client(), server.newNamespace()),
                        "heir",
                        Map.of(Operation.KEEP_ETCD_DATA, "true"))
                .awaitRest();
        String prefix = "/hostplane/" + plane.namespace() + "/t/";
        String key = plane.secret("kas-secret-encryption-config").getData().get("own.key");
        try (KubernetesClient guest = plane.connect()) {
            guest.resource(Secrets.of("default", "kept", Map.of())).create();
            guest.resource(new ValidatingWebhookConfigurationBuilder()
                            .withNewMetadata()
                            .withName("hosted-cluster-resource-cleanup")
                            .endMetadata()
                            .build())
                    .create();
        }
        plane.delete();
        server.client().secrets().inNamespace(plane.namespace()).delete();
        server.client().configMaps().inNamespace(plane.namespace()).delete();

        onEtcdOf(host, plane, "heir", Map.of())
                .await(ConditionTypes.AVAILABLE, Reasons.INVALID_CONFIGURATION, prefix, "spec.secretEncryption");
        assertThat(service.guest(plane.namespace()).running(Component.API_SERVER))
                .isEmpty();

        server.client()
                .resource(Secrets.ofEncoded(plane.namespace(), "old", "Opaque", Map.of("key", key)))
                .create();
        plane.patchSpec(
                "{\"secretEncryption\": {\"type\": \"aescbc\", \"aescbc\": {\"activeKey\": {\"name\": \"old\"}}}}");
        try (KubernetesClient guest = plane.awaitRest().connect()) {
            assertThat(guest.secrets().inNamespace("default").withName("kept").get())
                    .isNotNull();
            assertThat(guest.admissionRegistration()
                            .v1()
                            .validatingWebhookConfigurations()
                            .list()
                            .getItems())
                    .isEmpty();
        }

        server.client().resource(plane.secret("etcd")).delete();
        plane.delete();
        assertThat(server.client()
                        .v1()
                        .events()
                        .inNamespace(plane.namespace())
                        .list()
                        .getItems())
                .filteredOn(event -> event.getReason().equals(Reasons.ETCD_DATA_NOT_ERASED)
                        && event.getType().equals("Warning"))
                .anySatisfy(event -> assertThat(event.getMessage()).contains(prefix));
    }

    @Test
    void aSnapshotThatIsOlderThanTheNamespaceIsAnotherTenants() {
        Runnable upload = () -> Minio.shared()
                .client()
                .putObject(
                        request -> request.bucket(service.bucket()).key("clusters/late/x"),
                        RequestBody.fromString("no snapshot"));
        String spec = "etcd: {managed: {storage: {restoreSnapshotURL: ['s3://%s/clusters/late/x']}}}"
                .formatted(service.bucket());
        upload.run();
        server.client().resource(Plane.tenant()).delete();
        // A namespace's time has whole seconds.
        Instant later = Instant.now().plusSeconds(2);
        eventually(() -> assertThat(server.client().resource(Plane.tenant()).get() == null
                        && Instant.now().isAfter(later))
                .isTrue());

        newPlane().create("late", spec, Map.of()).await(RESTORE, Reasons.REFUSED, "older than the cluster's namespace");
        upload.run();
        assertThat(newPlane().create("late", spec, Map.of()).await(RESTORE, Reasons.REFUSED, "restoreSnapshotURL"))
                .doesNotContain("older than", "does not exist");
    }

    @Test
    void aNewClusterBeginsWithASnapshotUnlessThatIsDamaged() throws Exception {
        Plane old = newPlane().create("old", "{}", Map.of()).awaitRest();
        List<String> written;
        try (NumberedWrites writes = old.write();
                KubernetesClient guest = old.connect()) {
            guest.resource(Secrets.of("default", "deleted", Map.of())).create();
            guest.secrets().inNamespace("default").withName("deleted").delete();
            written = writes.acknowledged();
        }
        byte[] snapshot = snapshotOf(old);
        HttpsServer web = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        web.setHttpsConfigurator(new HttpsConfigurator(Tls.context(
                Optional.empty(), Optional.of(PKI.issue(Identity.server("web", List.of("127.0.0.1")), WEB_CA)))));
        web.createContext("/", exchange -> {
            byte[] body = snapshot.clone();
            body[body.length / 2] ^= (byte) (exchange.getRequestURI().getPath().equals("/whole") ? 0 : 1);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        web.start();
        try {
            String spec = "etcd: {managed: {storage: {restoreSnapshotURL: ['%s']}}}";
            String url = "https://127.0.0.1:" + web.getAddress().getPort();
            newPlane()
                    .create("damaged", spec.formatted(url + "/damaged"), Map.of())
                    .await(ConditionTypes.AVAILABLE, Reasons.INVALID_CONFIGURATION, "restoreSnapshotURL is damaged");
            newPlane()
                    .create("nosy", spec.formatted("s3://" + service.bucket() + "/clusters/old/x"), Map.of())
                    .await(RESTORE, Reasons.REFUSED, "clusters/nosy/");
            newPlane()
                    .create("keyless", spec.formatted(url + "/whole"), Map.of())
                    .await(RESTORE, Reasons.REFUSED, "own.key");
            Plane restored = newPlane();
            server.client()
                    .resource(Secrets.ofEncoded(
                            restored.namespace(),
                            "old",
                            "Opaque",
                            Map.of(
                                    "key",
                                    old.secret("kas-secret-encryption-config")
                                            .getData()
                                            .get("own.key"))))
                    .create();
            restored.create(
                    "new",
                    "{%s, secretEncryption: {type: aescbc, aescbc: {activeKey: {name: old}}}}"
                            .formatted(spec.formatted(url + "/whole")),
                    Map.of());
            restored.await(RESTORE, Reasons.AS_EXPECTED, "restoreSnapshotURL");

            try (KubernetesClient guest = restored.connect()) {
                assertThat(guest.secrets().inNamespace("default").list().getItems())
                        .map(secret -> secret.getMetadata().getName())
                        .containsAll(written)
                        .doesNotContain("deleted");
            }
        } finally {
            web.stop(0);
        }
    }

    @Test
    void aLedgerThatIsLostHalfWayThroughARestoreStartsNoApiServerOnAnEmptyEtcd() {
        Minio.shared();
        Plane plane = newPlane().create("forgetful", "{}", Map.of()).awaitRest();
        try (NumberedWrites writes = plane.write()) {
            List<String> before = writes.acknowledged();
            plane.await(
                    RESTORE, Reasons.IN_PROGRESS, plane.ask(Operation.RESTORE, plane.backUp("first")), "new storage");
            service.whileDead(() -> plane.ledger().delete(), Map.of());

            plane.await(RESTORE, Reasons.AS_EXPECTED, "The data is that of");
            assertThat(writes.stored()).containsAll(before);
        }
    }

    @Test
    void savedKeysAreAdoptedByAClusterWithNewUidsAndNoStatus() {
        Plane old = newPlane().create("saved", "{}", Map.of()).awaitRest();
        String kubeconfig = old.kubeconfig();
        int port = old.resource().get().status().controlPlaneEndpoint().port();
        List<Secret> saved =
                server.client().secrets().inNamespace(old.namespace()).list().getItems();
        planes.remove(old);
        old.delete();

        Plane again = newPlane();
        saved.forEach(secret -> server.client()
                .resource(Secrets.ofEncoded(
                        again.namespace(), secret.getMetadata().getName(), secret.getType(), secret.getData()))
                .create());
        again.create(
                        "saved",
                        Examples.services("{type: NodePort, nodePort: {address: 127.0.0.1, port: %d}}".formatted(port)),
                        Map.of("hostplane.io/rotate-ca", "long ago"))
                .awaitRest();

        try (NumberedWrites writes = new NumberedWrites(() -> kubeconfig)) {
            writes.assertNoneLost();
        }
    }

    @Test
    void aSpaceAlarmIsClearedAndFreeSpaceReclaimed() {
        Plane plane = newPlane();
        server.client()
                .resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withNamespace(plane.namespace())
                        .withName("small")
                        .endMetadata()
                        .addToData(
                                "components.yaml",
                                "{formatVersion: 1, components: {etcd: {arguments: [{name: quota-backend-bytes, value: 67108864}]}}}")
                        .build())
                .create();
        plane.create("full", "{}", Map.of(ControlPlaneOptions.COMPONENTS, "small"))
                .awaitRest();
        EtcdClient etcd = plane.etcd(service);
        List<EtcdClient.Entry> large =
                List.of(new EtcdClient.Entry("/filler/a".getBytes(UTF_8), new byte[128 << 10], false));
        try (NumberedWrites writes = plane.write()) {
            assertThatThrownBy(() -> IntStream.range(0, 1000).forEach(i -> etcd.put(large, "0")))
                    .hasMessageContaining("database space exceeded");
            eventually(() -> {
                assertThat(etcd.status().bytes()).isLessThan(10 << 20);
                assertThat(etcd.spaceAlarms()).isEmpty();
            });
            writes.assertNoneLost();

            // How far a write grows the file depends on when etcd commits.
            while (etcd.status().bytes() < 45 << 20) {
                etcd.put(large, "0");
            }
            etcd.compact(etcd.revision());
            eventually(() -> assertThat(etcd.status().bytes()).isLessThan(10 << 20));
        }
    }

    @Test
    void certificatesAreRenewedAndAClusterWakesAfterTheyAndItsCasHaveExpired() {
        service.whileDead(
                () -> {}, Map.of("hostplane.pki.certificate-lifetime", "30s", "hostplane.pki.ca-lifetime", "70s"));
        Plane plane = newPlane().create("brief", "{}", Map.of()).awaitRest();
        Instant authorityEnds = Pem.readCertificates(plane.text("root-ca", "ca.crt"))
                .get(0)
                .getNotAfter()
                .toInstant();
        Instant firstEnds = Secrets.credential(plane.secret(Names.ADMIN_KUBECONFIG))
                .certificate()
                .getNotAfter()
                .toInstant();
        try (NumberedWrites writes = plane.write()) {
            String first = plane.kubeconfig();
            eventually(() -> assertThat(plane.kubeconfig()).isNotEqualTo(first));
            eventually(() -> assertThat(Instant.now()).isAfter(firstEnds));
            writes.assertNoneLost();

            plane.annotate(Operation.HIBERNATE, "true");
            plane.await(ConditionTypes.HIBERNATED, Reasons.AS_EXPECTED, "Nothing runs");
            service.whileDead(
                    () -> eventually(() -> assertThat(Instant.now()).isAfter(authorityEnds)),
                    Map.of("hostplane.pki.certificate-lifetime", "365d", "hostplane.pki.ca-lifetime", "3650d"));
            plane.annotate(Operation.HIBERNATE, "false");

            plane.await(Operation.ROTATE_CA.condition(), Reasons.AS_EXPECTED, "expiring");
            writes.assertNoneLost();
        }
    }

    /** What {@code etcdctl snapshot save} stores. */
    private static byte[] snapshotOf(Plane plane) throws IOException {
        HttpsURLConnection connection =
                (HttpsURLConnection) URI.create(plane.etcdUrl(service) + "/v3/maintenance/snapshot")
                        .toURL()
                        .openConnection(java.net.Proxy.NO_PROXY);
        connection.setSSLSocketFactory(
                Tls.sockets(plane.text("etcd-signer", "ca.crt"), Optional.of(plane.etcdClient())));
        connection.setDoOutput(true);
        connection.getOutputStream().write("{}".getBytes(UTF_8));
        ByteArrayOutputStream snapshot = new ByteArrayOutputStream();
        try (MappingIterator<JsonNode> parts =
                new ObjectMapper().readerFor(JsonNode.class).readValues(connection.getInputStream())) {
            while (parts.hasNext()) {
                snapshot.write(parts.next().at("/result/blob").binaryValue());
            }
        }
        return snapshot.toByteArray();
    }

    /** The host's etcd plays the user's own. */
    private static Plane onEtcdOf(Plane host, Plane plane, String cluster, Map<String, String> annotations) {
        plane.store(
                "etcd",
                Map.of(
                        "etcd-client-ca.crt",
                        host.text("etcd-signer", "ca.crt"),
                        "etcd-client.crt",
                        host.etcdClient().certificatePem(),
                        "etcd-client.key",
                        host.etcdClient().keyPem()));
        return plane.create(
                cluster,
                "{infraID: t, etcd: {managementType: Unmanaged, managed: null, unmanaged: {endpoint: '%s', tls: {clientSecret: {name: etcd}}}}}"
                        .formatted(host.etcdUrl(service)),
                annotations);
    }
}
