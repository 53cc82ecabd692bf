package io.hostplane.support.registry;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.common.status.Problem;
import io.hostplane.testing.Image;
import io.hostplane.testing.Registry;
import io.hostplane.testing.Waiting;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Many clusters on one service: what they share, what they do not, and when a registry is asked again. */
class ReleaseSharingTest {
    private static final String IMAGE = "shared/release:1";
    private static final byte[] LAYER = Image.layer(Image.releaseFiles("4.20.1", Map.of()));
    private static final String LAYER_PATH = "/blobs/" + Digest.of(LAYER).text();

    private final Registry registry = Registry.shared();
    private final String digest = registry.push("shared/release", "1", Image.of(LAYER));
    private final Asker asker = Asker.trusting(registry, "first-retry=1h", "max-retry=1h");
    private final Front front = new Front(registry);
    private final ImageRequest alice = front.request(IMAGE, "alice");
    private final ImageRequest bob = front.request(IMAGE, "bob");

    ReleaseSharingTest() throws IOException, GeneralSecurityException {}

    @AfterEach
    void close() {
        asker.close();
        front.close();
    }

    @Test
    void clustersThatAskAtOnceShareOneDownload() {
        front.hold(LAYER_PATH);
        AtomicInteger calledBack = new AtomicInteger();
        for (int cluster = 0; cluster < 50; cluster++) {
            assertThat(asker.releases().release(cluster % 2 == 0 ? alice : bob, calledBack::incrementAndGet))
                    .isEmpty();
        }
        Waiting.eventually(() -> assertThat(front.count("/manifests/")).isEqualTo(4));
        front.resume();

        Waiting.eventually(() -> assertThat(calledBack).hasValue(50));
        assertThat(asker.release(alice)).isSameAs(asker.release(bob));
        assertThat(front.count("/manifests/"))
                .as("A challenge and an answer for each user")
                .isEqualTo(4);
        assertThat(front.count("/blobs/")).as("The configuration and the layer").isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aKnownReleaseIsServedOnlyToCredentialsThatTheRegistryAccepts(boolean byDigest) {
        String image = byDigest ? "shared/release@" + digest : IMAGE;
        ReleaseImage release = asker.release(front.request(image, "alice"));

        assertThat(asker.refusal(front.request(image, "mallory"))).contains("refuses the pull secret's credentials");
        assertThat(asker.refusal(new ImageRequest(front.host() + "/" + image, "{}", List.of())))
                .contains("the registry wants credentials");
        assertThat(asker.release(front.request(image, "bob"))).isSameAs(release);
        assertThat(front.count(LAYER_PATH)).isOne();
    }

    @Test
    void aCopyOfTheManifestElsewhereDoesNotOpenAKnownRelease() throws Exception {
        asker.release(alice);
        try (Front copy = new Front(registry)) {
            copy.on("/blobs/", exchange -> Front.reply(exchange, 404, new byte[0]));

            assertThat(asker.refusal(copy.request(IMAGE, "bob"))).contains("does not have it");
        }
    }

    @Test
    void aRefusalDuringASharedDownloadFailsOnlyItsOwnCluster() {
        front.on(LAYER_PATH, exchange -> {
            front.awaitResume();
            if (Front.basic("alice").equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                Front.reply(exchange, 403, new byte[0]);
            } else {
                front.relay(exchange);
            }
        });
        assertThat(asker.releases().release(alice, () -> {})).isEmpty();
        Waiting.eventually(() -> assertThat(front.count(LAYER_PATH)).isOne());
        assertThat(asker.releases().release(bob, () -> {})).isEmpty();
        Waiting.eventually(() -> assertThat(front.count("/manifests/")).isEqualTo(4));
        Waiting.throughout(
                Duration.ofMillis(300),
                () -> assertThat(front.count(LAYER_PATH)).isOne());
        front.resume();

        assertThat(asker.release(bob).digest()).isEqualTo(digest);
        assertThat(asker.refusal(alice)).contains("refuses the pull secret's credentials");
    }

    @Test
    void aStalledRegistryHoldsAFewThreadsAndDelaysNoOtherEvenOnTheSameRelease() {
        front.hold("/blobs/");
        try (Asker patient = Asker.trusting(registry, "idle-timeout=1h", "threads-per-registry=2")) {
            assertThat(patient.releases().release(alice, () -> {})).isEmpty();
            Waiting.eventually(() -> assertThat(front.count("/blobs/")).isOne());
            front.hold("/queued/");
            for (int tag = 0; tag < 100; tag++) {
                assertThat(patient.releases().release(front.request("queued/release:" + tag, "alice"), () -> {}))
                        .isEmpty();
            }

            ImageRequest elsewhere = new ImageRequest(registry.host() + "/" + IMAGE, registry.pullSecret(), List.of());
            assertThat(patient.release(elsewhere).digest()).isEqualTo(digest);
            Waiting.eventually(() -> assertThat(front.count("/queued/")).isOne());
        }
    }

    @Test
    void aFailureIsRememberedAndAnImageThatIsNoReleaseIsDownloadedOnce() {
        registry.push("shared/other", "1", Image.of(Image.layer(Map.of("file", "text"))));
        String refusal = asker.refusal(front.request("shared/other:1", "alice"));

        Waiting.throughout(
                Duration.ofMillis(300),
                () -> assertThat(asker.refusal(front.request("shared/other:1", "alice")))
                        .isEqualTo(refusal));
        assertThat(front.count("/manifests/")).isEqualTo(2);
        assertThat(asker.refusal(front.request("shared/other:1", "bob"))).isEqualTo(refusal);
        assertThat(front.count("/blobs/")).isEqualTo(2);
    }

    @Test
    void callbacksAloneLeadOutOfAnOutage() {
        AtomicInteger outage = new AtomicInteger(3);
        front.on("/v2/", exchange -> {
            if (outage.getAndDecrement() > 0) {
                Front.reply(exchange, 503, new byte[0]);
            } else {
                front.relay(exchange);
            }
        });
        List<String> seen = new CopyOnWriteArrayList<>();
        try (Asker eager = Asker.trusting(registry, "first-retry=100ms")) {
            Runnable reconcile = new Runnable() {
                @Override
                public void run() {
                    try {
                        seen.add(eager.releases()
                                .release(alice, this)
                                .map(ReleaseImage::version)
                                .orElse("waiting"));
                    } catch (Problem problem) {
                        seen.add(problem.reason());
                    }
                }
            };
            reconcile.run();

            Waiting.eventually(() -> assertThat(seen).endsWith("4.20.1"));
            assertThat(seen)
                    .containsOnlyOnce("waiting")
                    .contains("InvalidImage")
                    .hasSizeLessThanOrEqualTo(8);
        }
    }

    @Test
    void anOldAnswerFollowsItsTagOutlastsAnOutageAndEndsWithItsCredentials() {
        try (Asker eager = Asker.trusting(registry, "refresh-interval=100ms", "first-retry=100ms", "max-retry=100ms")) {
            assertThat(eager.release(alice).version()).isEqualTo("4.20.1");
            registry.push("shared/release", "1", Image.of(Image.layer(Image.releaseFiles("4.20.2", Map.of()))));
            Waiting.eventually(() -> assertThat(eager.release(alice).version()).isEqualTo("4.20.2"));

            front.on("/v2/", exchange -> Front.reply(exchange, 503, new byte[0]));
            int before = front.requests.size();
            Waiting.eventually(() -> {
                eager.release(alice);
                assertThat(front.requests).hasSizeGreaterThan(before + 4);
            });

            front.on("/v2/", exchange -> Front.reply(exchange, 401, new byte[0]));
            Waiting.eventually(
                    () -> assertThat(eager.refusal(alice)).contains("refuses the pull secret's credentials"));
        }
    }

    @Test
    void aReleaseThatLeftAFullCacheIsFetchedAgain() {
        registry.push("shared/next", "1", Image.of(Image.layer(Image.releaseFiles("4.21.0", Map.of()))));
        try (Asker small = Asker.trusting(registry, "cache-size=1KB")) {
            small.release(alice);
            small.release(front.request("shared/next:1", "alice"));

            assertThat(small.release(alice).version()).isEqualTo("4.20.1");
            assertThat(front.count(LAYER_PATH)).isEqualTo(2);
        }
    }
}
