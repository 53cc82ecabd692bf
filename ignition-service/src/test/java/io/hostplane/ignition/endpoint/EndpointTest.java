package io.hostplane.ignition.endpoint;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.contract.UserData;
import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.Secrets;
import io.hostplane.ignition.AgedAuthority;
import io.hostplane.ignition.Cluster;
import io.hostplane.ignition.Fetcher;
import io.hostplane.ignition.RunningService;
import io.hostplane.ignition.authority.AuthoritySecret;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.KeyAlgorithm;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Pki;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Ignition;
import java.io.IOException;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Each test leaves the fleet with keys that work. */
@ExtendWith(RunningService.Shared.class)
class EndpointTest {
    private static final Pki PKI = Pki.withDefaults(Clock.systemUTC());

    private RunningService service;
    private KubernetesClient client;
    private Cluster cluster;
    private String token;

    @BeforeEach
    void createAPool(RunningService running) {
        service = running;
        client = service.server().client();
        cluster = service.newCluster();
        token = cluster.newPool("workers");
    }

    @AfterEach
    void awaitServingAndDelete() {
        cluster.awaitServing("True");
        eventually(() -> assertThat(cluster.worker().fetch(token).status()).isEqualTo(200));
        cluster.close();
    }

    @Test
    void aCertificateIsRenewedWhenItsTimeComesAndNewConnectionsGetIt() {
        Instant issued = Instant.now().minus(Duration.ofDays(200)).plusSeconds(2);
        Credential ageing = new Pki(
                        Clock.fixed(issued, ZoneOffset.UTC),
                        KeyAlgorithm.ECDSA_P256,
                        Duration.ofDays(300),
                        Duration.ofDays(300))
                .issue(Identity.server("hostplane-ignition", List.of("127.0.0.1")), read(FleetKeys.AUTHORITY));
        X509Certificate before = read(FleetKeys.SERVING).certificate();

        write(FleetKeys.SERVING, ageing);

        eventually(() -> assertThat(cluster.worker().certificate())
                .isNotIn(before, ageing.certificate())
                .isEqualTo(read(FleetKeys.SERVING).certificate()));
    }

    @Test
    void aReplacedAuthorityIsPublishedAndServedWithoutARestart() {
        Credential authority = PKI.newAuthority("the user's own");

        write(FleetKeys.AUTHORITY, authority);

        new Fetcher(service.port(), authority.certificatePem()).awaitPayload(token);
        eventually(() -> assertThat(cluster.endpoint())
                .isEqualTo(new IgnitionEndpoint(service.address(), authority.certificatePem())));
    }

    @Test
    void anAuthorityThatIsDamagedOrLostIsMadeAnewOnlyWhenAskedFor() {
        IgnitionEndpoint before = cluster.endpoint();

        write(FleetKeys.AUTHORITY, read(FleetKeys.SERVING));
        assertThat(cluster.awaitServing("False").message()).contains("default/hostplane-ignition-ca", "not a CA's");
        secret(FleetKeys.AUTHORITY).delete();
        eventually(() -> assertThat(cluster.awaitServing("False").reason()).isEqualTo(Reasons.KEY_MATERIAL_LOST));

        assertThat(secret(FleetKeys.AUTHORITY).get()).isNull();
        assertThat(cluster.endpoint()).isEqualTo(before);
        assertThat(cluster.worker().fetch(token).status()).isEqualTo(200);

        client.resourceList(client.configMaps()
                        .inAnyNamespace()
                        .withLabel(Metadata.CONTROLLER_LABEL, EndpointReconciler.NAME)
                        .list())
                .delete();
        eventually(() -> assertThat(cluster.endpoint().authority()).isNotEqualTo(before.authority()));
    }

    @Test
    void aRestartWritesNothingAndAChangedAddressKeepsTheAuthority() {
        String authority = cluster.endpoint().authority();
        eventually(() -> assertThat(cluster.secretOf("workers").getMetadata().getAnnotations())
                .containsKey(BootNames.REACHED));
        AuditLog audit = service.server().audit();

        service.restart(service.address());
        eventually(() -> assertThat(service.actuator().get("/prometheus"))
                .contains("controller=\"ignition-endpoint\"", "controller=\"ignition-tokens\""));
        cluster.worker().awaitPayload(token);
        throughout(
                Duration.ofSeconds(1),
                () -> assertThat(audit.writes(RunningService.USER_AGENT))
                        .noneMatch(write -> List.of(cluster.namespace(), RunningService.NAMESPACE)
                                .contains(write.namespace())));

        service.restart("");
        assertThat(cluster.awaitServing("False").message()).contains("hostplane.ignition.address");
        assertThat(cluster.published().get()).isNull();
        eventually(() -> assertThat(service.actuator().isReady()).isTrue());

        // As if the last address had been another.
        write(
                FleetKeys.SERVING,
                PKI.issue(Identity.server("hostplane-ignition", List.of("before.example")), read(FleetKeys.AUTHORITY)));
        service.restart(service.address());
        new Fetcher(service.port(), authority).awaitPayload(token);
        assertThat(audit.forbidden(RunningService.USER_AGENT)).isEmpty();
    }

    @Test
    void anAgeingAuthorityGetsASuccessorWhileOldUserDataWorks() {
        Credential old = AgedAuthority.of(IgnitionEndpoint.FLEET_AUTHORITY, 7);

        MergePatch.send(client, secret(FleetKeys.AUTHORITY).require(), AgedAuthority.alone(old));

        eventually(() -> assertThat(Pem.readCertificates(cluster.endpoint().authority()))
                .hasSize(2)
                .startsWith(old.certificate()));
        new Fetcher(service.port(), old.certificatePem()).awaitPayload(token);
        eventually(() -> assertThat(expiry("ignition-ca"))
                .isEqualTo(old.certificate().getNotAfter().toInstant()));
        eventually(() -> assertThat(expiry("ignition-server"))
                .isEqualTo(read(FleetKeys.SERVING).certificate().getNotAfter().toInstant()));
    }

    @Test
    void aRotationThatWasLeftHalfDoneEndsWithTheStoredSuccessor() {
        Credential successor = finishRotation();

        assertThat(secret(FleetKeys.AUTHORITY).require().getData()).doesNotContainKey(AuthoritySecret.NEXT_KEY);
        assertThat(cluster.endpoint().authority()).isEqualTo(successor.certificatePem());
    }

    @Test
    void ignitionFetchesWithUserDataThatPinsBothAuthorities(@TempDir Path directory)
            throws IOException, InterruptedException {
        String both = PKI.newAuthority(IgnitionEndpoint.FLEET_AUTHORITY).certificatePem()
                + finishRotation().certificatePem();
        Path root = directory.resolve("root");

        Ignition.apply(
                new UserData(
                                new IgnitionEndpoint(service.address(), both),
                                token,
                                "clusters/workers",
                                "a",
                                WorkerConfig.Proxy.NONE)
                        .ignition(),
                root,
                directory);

        assertThat(root.resolve("etc/kubernetes/bootstrap-kubelet.conf")).isRegularFile();
    }

    /** Returns the successor, once the listener's certificate is of it. */
    private Credential finishRotation() {
        Credential old = AgedAuthority.of(IgnitionEndpoint.FLEET_AUTHORITY, 9);
        Credential successor = AgedAuthority.of(IgnitionEndpoint.FLEET_AUTHORITY + "-0123abcd", 2);
        MergePatch.send(client, secret(FleetKeys.AUTHORITY).require(), AgedAuthority.withSuccessor(old, successor));
        new Fetcher(service.port(), successor.certificatePem()).awaitPayload(token);
        eventually(() -> assertThat(cluster.endpoint().authority()).contains(successor.certificatePem()));
        return successor;
    }

    private Instant expiry(String certificate) {
        String series =
                "hostplane_service_certificate_expiry_timestamp_seconds{certificate=\"%s\"".formatted(certificate);
        return service.actuator()
                .get("/prometheus")
                .lines()
                .filter(line -> line.startsWith(series))
                .map(line -> Instant.ofEpochSecond((long) Double.parseDouble(line.substring(line.lastIndexOf(' ')))))
                .findFirst()
                .orElseThrow();
    }

    private Resource<Secret> secret(String name) {
        return client.secrets().inNamespace(RunningService.NAMESPACE).withName(name);
    }

    private Credential read(String name) {
        Secret secret = secret(name).require();
        return Credential.read(
                Secrets.text(secret, "tls.crt").orElseThrow(),
                Secrets.text(secret, "tls.key").orElseThrow());
    }

    private void write(String name, Credential credential) {
        MergePatch.send(
                client,
                secret(name).require(),
                Map.of("stringData", Map.of("tls.crt", credential.certificatePem(), "tls.key", credential.keyPem())));
    }
}
