package io.hostplane.support.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import io.hostplane.common.management.ManagementSettings;
import io.hostplane.testing.Image;
import io.hostplane.testing.Registry;
import io.hostplane.testing.Waiting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logging in, trust, proxies, and registries that misbehave. */
class RegistryAccessTest {
    private static final String IMAGE = "access/release:1";
    private static final byte[] LAYER = Image.tar(Image.releaseFiles("4.20.1", Map.of()));
    private static final String LAYER_PATH = "/blobs/" + Digest.of(LAYER).text();

    private final Registry registry = Registry.shared();
    private final String digest = registry.push("access/release", "1", Image.of(LAYER));
    private final ImageRequest direct =
            new ImageRequest(registry.host() + "/" + IMAGE, registry.pullSecret(), List.of());
    private final Asker asker = Asker.trusting(registry);
    private final Front front = new Front(registry);

    RegistryAccessTest() throws IOException, GeneralSecurityException {}

    @AfterEach
    void close() {
        asker.close();
        front.close();
    }

    @Test
    void aRegistryWithTokensGetsOneFromItsService() {
        registry.push("public/release", "1", Image.of(LAYER));
        front.on("/token", TokenService.under(registry.authority()));
        try (Registry tokens = registry.withTokensFrom("https://" + front.host() + "/token")) {
            String image = tokens.host() + "/" + IMAGE;

            assertThat(asker.release(new ImageRequest(image, tokens.pullSecret(), List.of()))
                            .digest())
                    .isEqualTo(digest);
            assertThat(front.count("/token")).isOne();
            assertThat(asker.refusal(
                            new ImageRequest(image, Registry.pullSecret(tokens.host(), "alice", "wrong"), List.of())))
                    .contains("refuses the pull secret's credentials");
            assertThat(asker.refusal(new ImageRequest(image, "{}", List.of())))
                    .contains("Add an entry for " + tokens.host());
            assertThat(asker.release(new ImageRequest(tokens.host() + "/public/release:1", "{}", List.of()))
                            .digest())
                    .isEqualTo(digest);
        }
    }

    @Test
    void aPrivateCaMustBeNamedAndTheCertificateMustFitTheHost() throws Exception {
        try (Front misnamed = new Front(registry, "other.test");
                Asker plain = Asker.with(Stream.empty());
                Asker inline = Asker.with(Stream.of(
                        "--hostplane.releases.ca-bundle=" + registry.authority().certificatePem()))) {
            assertThat(plain.refusal(direct)).contains("certificate is not trusted", "hostplane.releases.ca-bundle");
            assertThat(inline.release(direct).digest()).isEqualTo(digest);
            assertThat(inline.refusal(misnamed.request(IMAGE, "alice"))).contains("certificate is not trusted");
        }
    }

    @Test
    void aProxyGetsItsOwnPasswordAndNotTheRegistrys() throws IOException {
        try (TunnelProxy proxy = new TunnelProxy(registry);
                Asker through = Asker.trusting(
                        registry, "proxy=http://carol:%s@%s".formatted(Registry.PASSWORD, proxy.host()));
                Asker unknown = Asker.trusting(registry, "proxy=http://" + proxy.host());
                Asker around = Asker.trusting(registry, "proxy=http://" + proxy.host(), "no-proxy=127.0.0.1")) {
            assertThat(around.release(direct).digest()).isEqualTo(digest);
            assertThat(proxy.seen).isEmpty();

            assertThat(through.release(direct).digest()).isEqualTo(digest);
            assertThat(proxy.seen)
                    .contains("CONNECT " + registry.host() + " HTTP/1.1")
                    .noneMatch(line -> line.contains(Front.basic("alice")));
            assertThat(unknown.refusal(direct)).contains("the proxy refuses the connection with HTTP 407");
        }
    }

    @Test
    void theManagementClustersProxyAndAuthoritiesAreFollowed() throws IOException {
        AtomicReference<ManagementSettings> settings = new AtomicReference<>(ManagementSettings.NONE);
        try (TunnelProxy proxy = new TunnelProxy(registry);
                Asker following = Asker.with(Stream.of("--hostplane.releases.first-retry=100ms"), settings::get)) {
            assertThat(following.refusal(direct)).contains("certificate is not trusted");

            settings.set(new ManagementSettings(
                    "",
                    "http://carol:%s@%s".formatted(Registry.PASSWORD, proxy.host()),
                    "",
                    List.of(),
                    registry.authority().certificatePem()));

            Waiting.eventually(
                    () -> assertThat(following.release(direct).digest()).isEqualTo(digest));
            assertThat(proxy.seen).contains("CONNECT " + registry.host() + " HTTP/1.1");
        }
    }

    @Test
    void credentialsFollowARedirectWithinTheRegistryAlone() throws Exception {
        try (Front storage = new Front(registry)) {
            front.on(LAYER_PATH, exchange -> Front.redirect(exchange, "/moved"));
            front.on("/moved", exchange -> Front.redirect(exchange, "https://" + storage.host() + "/layer?sig=a%2Fb"));
            storage.on("/layer", exchange -> Front.reply(exchange, 200, LAYER));

            assertThat(asker.release(front.request(IMAGE, "alice")).digest()).isEqualTo(digest);
            assertThat(front.requests).contains(new Front.Request("/moved", Optional.of(Front.basic("alice"))));
            assertThat(storage.requests).containsExactly(new Front.Request("/layer?sig=a%2Fb", Optional.empty()));
        }
    }

    @Test
    void anotherHostsChallengeIsNotAnswered() throws Exception {
        try (Front storage = new Front(registry)) {
            front.on(
                    LAYER_PATH,
                    exchange -> Front.redirect(exchange, "https://" + storage.host() + "/layer?sig=secret"));
            storage.on("/layer", exchange -> challenge(exchange, "https://" + storage.host() + "/token"));

            assertThat(asker.refusal(front.request(IMAGE, "alice")))
                    .contains("the host that the registry redirects to answers HTTP 401")
                    .doesNotContain("sig=");
            assertThat(storage.requests).containsExactly(new Front.Request("/layer?sig=secret", Optional.empty()));
        }
    }

    @Test
    void aMisleadingRegistryIsRefusedInOurOwnWords() {
        front.on("/plain-redirect/", exchange -> Front.redirect(exchange, "http://" + front.host() + "/"));
        front.on("/plain-realm/", exchange -> challenge(exchange, "http://" + front.host() + "/token"));
        front.on(
                "/circle/",
                exchange -> Front.redirect(exchange, exchange.getRequestURI().toString()));
        front.on("/echo/", exchange -> Front.reply(exchange, 503, Registry.PASSWORD.getBytes(UTF_8)));
        front.on("/tokenless/", exchange -> challenge(exchange, "https://" + front.host() + "/page"));
        front.on("/page", exchange -> Front.reply(exchange, 200, Registry.PASSWORD.getBytes(UTF_8)));
        front.on("/endless/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            while (true) {
                exchange.getResponseBody().write(new byte[8192]);
            }
        });

        Map.of(
                        "plain-redirect", "an address that is not HTTPS",
                        "plain-realm", "an address that is not HTTPS",
                        "circle", "redirects in circles",
                        "echo", "answers HTTP 503",
                        "tokenless", "sends no token",
                        "endless", "its manifest is more than hostplane.releases.max-file-size")
                .forEach((repository, words) -> assertThat(asker.refusal(front.request(repository, "alice")))
                        .contains(words));
    }

    /** The layer's last byte is padding, long after both files. */
    @ParameterizedTest
    @ValueSource(strings = {"manifest", "configuration", "layer"})
    void contentThatDiffersFromItsDigestIsRefusedUntilItIsRepaired(String part) {
        front.on("/v2/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            String asked =
                    path.contains("/manifests/") ? "manifest" : path.endsWith(LAYER_PATH) ? "layer" : "configuration";
            front.relay(exchange, body -> {
                if (asked.equals(part)) {
                    body[body.length - 1]++;
                }
                return body;
            });
        });
        assertThat(asker.refusal(front.request("access/release@" + digest, "alice")))
                .contains("does not match that digest");

        front.relayAll();
        assertThat(asker.release(front.request("access/release@" + digest, "bob"))
                        .version())
                .isEqualTo("4.20.1");
    }

    @Test
    void aClosedPortAndASilentOneGetTheSameWords() throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (Socket closed = new Socket();
                ServerSocket silent = new ServerSocket(0, 1, loopback);
                Asker impatient = Asker.trusting(registry, "idle-timeout=200ms")) {
            closed.bind(new InetSocketAddress(loopback, 0));

            for (int port : List.of(closed.getLocalPort(), silent.getLocalPort())) {
                String image = "127.0.0.1:" + port + "/" + IMAGE;
                assertThat(impatient.refusal(new ImageRequest(image, "{}", List.of())))
                        .isEqualTo(
                                "Cannot read the image " + image
                                        + ": the registry does not answer. Check its name, that it"
                                        + " serves HTTPS, and that the service can reach it, if need be through hostplane.releases.proxy.");
            }
        }
    }

    @Test
    void theTimeoutEndsAHandshakeOrABodyThatStalls() throws IOException {
        front.on("/manifests/", exchange -> {
            exchange.sendResponseHeaders(200, 100);
            exchange.getResponseBody().write('{');
            exchange.getResponseBody().flush();
            front.awaitResume();
        });
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Asker impatient = Asker.trusting(registry, "timeout=700ms", "idle-timeout=1h")) {
            assertThat(List.of(
                            front.request(IMAGE, "alice"),
                            new ImageRequest("127.0.0.1:" + silent.getLocalPort() + "/" + IMAGE, "{}", List.of())))
                    .allSatisfy(request ->
                            assertThat(impatient.refusal(request)).contains("longer than hostplane.releases.timeout"));
        }
    }

    private static void challenge(HttpExchange exchange, String realm) throws IOException {
        exchange.getResponseHeaders().set("WWW-Authenticate", "Bearer realm=\"" + realm + "\"");
        Front.reply(exchange, 401, new byte[0]);
    }
}
