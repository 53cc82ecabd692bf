package io.hostplane.ignition.token;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.BootGrant;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.BootstrapToken;
import io.hostplane.api.contract.PoolRecord;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.Secrets;
import io.hostplane.ignition.Cluster;
import io.hostplane.ignition.Fetcher;
import io.hostplane.ignition.RunningService;
import io.hostplane.pki.Sha256;
import io.hostplane.testing.Mirror;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Each test has pools of its own in one cluster. */
@ExtendWith(RunningService.Shared.class)
class TokensTest {
    private static final Duration A_WHILE = Duration.ofMillis(700);

    private static KubernetesClient client;
    private static Cluster cluster;
    private static Fetcher worker;

    @BeforeAll
    static void createACluster(RunningService service) {
        client = service.server().client();
        cluster = service.newCluster();
        worker = cluster.worker();
    }

    @AfterAll
    static void delete() {
        cluster.close();
    }

    @Test
    void aTokenWorksUntilTheRotationAfterItsOwn() {
        String first = cluster.newPool("rotating");

        cluster.annotate(
                "rotating",
                BootNames.TOKEN_GENERATED,
                Instant.now().minus(Duration.ofMinutes(330)).plusMillis(500));
        String second = awaitTokenAfter("rotating", first);
        worker.awaitPayload(second, ".rotating.a");
        assertThat(worker.fetch(first).status()).isEqualTo(200);

        cluster.annotate("rotating", BootNames.TOKEN_GENERATED, null);
        worker.awaitPayload(awaitTokenAfter("rotating", second));
        assertThat(worker.fetch(second).status()).isEqualTo(200);
        assertThat(worker.fetch(first).status()).isEqualTo(511);
    }

    @Test
    void anOutdatedSecretIsNotRotatedAndWorksUntilItExpires() {
        String token = cluster.newPool("outdated");

        cluster.annotate("outdated", BootNames.TOKEN_EXPIRES, Instant.now().plus(Duration.ofHours(2)));
        cluster.annotate("outdated", BootNames.TOKEN_GENERATED, null);
        throughout(A_WHILE, () -> assertThat(tokenOf("outdated")).isEqualTo(token));
        assertThat(worker.fetch(token).status()).isEqualTo(200);

        cluster.annotate("outdated", BootNames.TOKEN_EXPIRES, Instant.now().plusMillis(300));
        worker.awaitRefusal(token);
        cluster.annotate("outdated", BootNames.TOKEN_EXPIRES, Instant.now().plus(Duration.ofHours(2)));
        worker.awaitPayload(token);
        cluster.annotate("outdated", BootNames.TOKEN_EXPIRES, "soon");
        worker.awaitRefusal(token);
    }

    @Test
    void aPayloadFollowsItsConfigAndNeverHoldsABootstrapTokenThatIsEnding() {
        String token = UUID.randomUUID().toString();
        cluster.put(cluster.tokenSecret("waiting", "a", token));
        assertThat(cluster.awaitReason("waiting", Reasons.WAITING_FOR_AVAILABLE))
                .contains("bootstrap-token-waiting");
        assertThat(worker.fetch(token).status()).isEqualTo(511);

        worker.awaitPayload(token, cluster.putBootstrapToken("waiting", BootstrapToken.LIFETIME));
        setConfig("waiting", Cluster.config("waiting", Cluster.VERSION, "relabelled"));
        worker.awaitPayload(token, "relabelled");

        // Builds follow each other, so no payload of the longer token is left once this one's time is up.
        String ending =
                cluster.putBootstrapToken("waiting", Duration.ofMinutes(5).plusSeconds(3));
        cluster.awaitReason("waiting", Reasons.WAITING_FOR_AVAILABLE);
        assertThat(worker.fetch(token).unpacked()).doesNotContain(ending);
    }

    @Test
    void theLastGoodPayloadOutlivesABrokenConfigAndItsOwnBootstrapToken() {
        String token = cluster.newPool("broken");

        setConfig("broken", Cluster.config("broken", Mirror.ABSENT, "never"));
        assertThat(cluster.awaitReason("broken", Reasons.INVALID_PAYLOAD)).contains(Mirror.ABSENT);
        assertThat(worker.fetch(token).unpacked()).contains(".broken.a");
        worker.awaitPayload(token, ".broken.a", cluster.putBootstrapToken("broken", BootstrapToken.LIFETIME));

        setConfig("broken", "AAAA");
        eventually(() -> assertThat(cluster.awaitReason("broken", Reasons.INVALID_PAYLOAD))
                .contains("not gzip"));
        setConfig("broken", Cluster.config("broken", Cluster.VERSION, "mended"));
        cluster.awaitReason("broken", Reasons.AS_EXPECTED);
        assertThat(worker.fetch(token).unpacked()).contains("mended");
    }

    @Test
    void aGrantOpensThePoolsCurrentPayloadUntilItExpires() {
        cluster.newPool("pxe");
        cluster.put(cluster.tokenSecret("pxe", "b", UUID.randomUUID().toString()));
        String token = UUID.randomUUID().toString();
        cluster.put(grant(token, Instant.now().plus(Duration.ofDays(30))));

        for (String hash : List.of("a", "b")) {
            cluster.put(new PoolRecord("pxe", hash, Map.of(), List.of()).toConfigMap(cluster.namespace()));
            worker.awaitPayload(token, ".pxe." + hash);
        }

        // The finalizer shows that it is refused for its time, and not for being gone.
        Secret ending = cluster.put(grant(token, Instant.now().plusMillis(500))
                .edit()
                .editMetadata()
                .addToFinalizers("example.test/kept")
                .endMetadata()
                .build());
        eventually(() ->
                assertThat(client.resource(ending).get().isMarkedForDeletion()).isTrue());
        worker.awaitRefusal(token);
    }

    @Test
    void whatIsLabelledOutsideAControlPlaneOpensNothingShadowsNothingAndIsLeftAlone() {
        String token = cluster.newPool("victim");
        String own = UUID.randomUUID().toString();
        List<Secret> planted = Stream.of(
                        cluster.tokenSecret("victim", "a", token),
                        cluster.tokenSecret("victim", "b", own),
                        grant("expired", Instant.EPOCH),
                        new BootGrant("victim", Sha256.of(own), "2999-01-01T00:00:00Z").toSecret(""),
                        grant("damaged", Instant.EPOCH)
                                .edit()
                                .addToData("grant.json", "AAAA")
                                .build())
                .map(secret -> cluster.put(secret.edit()
                        .editMetadata()
                        .withNamespace(cluster.tenant())
                        .removeFromAnnotations(BootNames.TOKEN_GENERATED)
                        .endMetadata()
                        .build()))
                .toList();

        // One watch brings all Secrets, so this pool is served only after those have been seen.
        cluster.newPool("later");

        assertThat(worker.fetch(own).status()).isEqualTo(511);
        assertThat(worker.fetch(token).unpacked()).contains(".victim.a");
        assertThat(planted)
                .allSatisfy(secret -> assertThat(client.resource(secret).get()).isEqualTo(secret));
    }

    @Test
    void anotherClusterGainsNothingByCopyingATokenOrNamingAPool(RunningService service) {
        String token = cluster.newPool("shared");
        try (Cluster other = service.newCluster()) {
            String others = other.newPool("shared");
            String claim = "NodePool: " + cluster.tenant() + "/shared";
            other.put(other.tokenSecret("shared", "copied", token));
            other.put(other.tokenSecret("shared", "forged", "forged")
                    .edit()
                    .editMetadata()
                    .addToAnnotations(BootNames.NODE_POOL, cluster.tenant() + "/shared")
                    .endMetadata()
                    .build());
            other.newPool("later");

            assertThat(worker.ask("GET /ignition", Fetcher.bearer(token), claim).unpacked())
                    .contains(cluster.tenant() + ".shared.a");
            assertThat(worker.ask("GET /ignition", Fetcher.bearer(others), claim)
                            .unpacked())
                    .contains(other.tenant() + ".shared.a");
            assertThat(worker.ask("GET /ignition", Fetcher.bearer("forged"), claim)
                            .status())
                    .isEqualTo(511);

            other.close();
            worker.awaitRefusal(others);
            eventually(() -> assertThat(service.actuator().get("/prometheus")).doesNotContain(other.tenant()));
        }
    }

    private static Secret grant(String token, Instant expiry) {
        return new BootGrant("pxe", Sha256.of(token), expiry.toString()).toSecret(cluster.namespace());
    }

    private static void setConfig(String pool, String config) {
        MergePatch.send(client, cluster.secretOf(pool), Map.of("data", Map.of(BootNames.CONFIG_KEY, config)));
    }

    private static String tokenOf(String pool) {
        return Secrets.text(cluster.secretOf(pool), BootNames.TOKEN_KEY).orElseThrow();
    }

    private static String awaitTokenAfter(String pool, String token) {
        eventually(() -> assertThat(tokenOf(pool)).isNotEqualTo(token));
        return tokenOf(pool);
    }
}
