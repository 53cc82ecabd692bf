package io.hostplane.support.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.common.management.ManagementSettings;
import io.hostplane.support.network.Destinations;
import io.hostplane.support.network.Tenants;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** That each way to a server passes the guard. Every address is that of a server which the test runs on loopback. */
class AddressGuardTest {
    private static final String FOUND = "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 4\r\n\r\nfile";
    private static final String REFUSED = "hostplane.tenants.allowed-ranges";

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "localhost"})
    void aUrlIsJudgedByWhatItResolvesTo(String host) throws Exception {
        try (Server server = new Server("127.0.0.1", FOUND)) {
            String url = "http://%s:%d/".formatted(host, server.port());

            assertThatThrownBy(() -> download(url, Map.of())).hasMessageContaining(REFUSED);
            assertThat(server.connections).hasValue(0);
            assertThat(download(url, Map.of(), "allowed-ranges=127.0.0.0/8,::1"))
                    .isEqualTo("file");
        }
    }

    @Test
    void aRedirectIsJudgedToo() throws Exception {
        try (Server closed = new Server("127.0.0.2", FOUND);
                Server open = new Server(
                        "127.0.0.1",
                        "HTTP/1.1 302 Found\r\nContent-Length: 0\r\nLocation: http://%s/\r\n\r\n".formatted(closed))) {
            assertThatThrownBy(() -> download("http://" + open, Map.of(), "allowed-ranges=127.0.0.1"))
                    .hasMessageContaining(REFUSED);

            assertThat(open.connections).hasValue(1);
            assertThat(closed.connections).hasValue(0);
        }
    }

    @Test
    void theAdministratorsProxyMayBeAnywhereAndIsNoWayAround() throws Exception {
        try (Server proxy = new Server("127.0.0.1", FOUND);
                Server target = new Server("127.0.0.2", FOUND)) {
            Map<String, String> proxied = Map.of("proxy", "http://" + proxy);

            assertThatThrownBy(() -> download("http://" + target, proxied)).hasMessageContaining(REFUSED);
            assertThat(proxy.connections).hasValue(0);
            assertThat(download("http://" + target, proxied, "allowed-ranges=127.0.0.2"))
                    .isEqualTo("file");
            assertThat(proxy.connections).hasValue(1);
        }
    }

    @Test
    void theAddressesThatAreDialledAreJudgedAgain() {
        AddressGuard guard = new AddressGuard(Tenants.destinations(), List::of);

        assertThatThrownBy(() -> guard.resolver(host -> false).resolve("localhost", 443))
                .isInstanceOf(AddressGuard.Refusal.class);
    }

    @Test
    void aRegistryIsJudgedUnlessTheAdministratorNamedIt() throws Exception {
        try (Server registry = new Server("127.0.0.1", FOUND);
                Server neighbour = new Server("127.0.0.1", FOUND)) {
            String image = registry + "/release:1";

            assertThat(lookUp(image, Map.of(), "allowed-repositories=any")).contains(REFUSED);
            assertThat(lookUp(image, Map.of(), "allowed-repositories=" + neighbour))
                    .contains(REFUSED);
            assertThat(registry.connections).hasValue(0);

            assertThat(lookUp(image, Map.of(), "allowed-repositories=" + registry + "/release"))
                    .doesNotContain(REFUSED);
            assertThat(lookUp(neighbour + "/release:1", Map.of("registry-overrides", neighbour + "=" + registry)))
                    .doesNotContain(REFUSED);
            assertThat(registry.connections).hasValue(2);
            assertThat(neighbour.connections).hasValue(0);
        }
    }

    @Test
    void aServicesLookUpsAreGuarded() throws Exception {
        try (Server registry = new Server("127.0.0.1", FOUND)) {
            new ApplicationContextRunner()
                    .withConfiguration(AutoConfigurations.of(ReleaseAutoConfiguration.class))
                    .withBean(Destinations.class, Tenants::destinations)
                    .run(context -> assertThat(new Asker(context.getBean(Releases.class))
                                    .refusal(new ImageRequest(registry + "/release:1", "{\"auths\":{}}", List.of())))
                            .contains(REFUSED));

            assertThat(registry.connections).hasValue(0);
        }
    }

    private static String download(String url, Map<String, String> network, String... tenants)
            throws Downloads.Failure {
        try (Downloads downloads = new Downloads(
                MemoryRegistry.limits(network), () -> ManagementSettings.NONE, Tenants.destinations(tenants))) {
            return new String(downloads.head(URI.create(url), 100, Duration.ofMinutes(3)), UTF_8);
        }
    }

    /** The server speaks no TLS, so every look-up fails. */
    private static String lookUp(String image, Map<String, String> network, String... tenants) {
        try (Asker asker = new Asker(new Releases(
                MemoryRegistry.limits(network),
                () -> ManagementSettings.NONE,
                Optional.of(Tenants.destinations(tenants))))) {
            return asker.refusal(new ImageRequest(image, "{\"auths\":{}}", List.of()));
        }
    }

    /** Counts its connections, and gives each the same answer. */
    private static final class Server implements AutoCloseable {
        final AtomicInteger connections = new AtomicInteger();
        private final ServerSocket socket;

        Server(String address, String answer) throws IOException {
            socket = new ServerSocket(0, 0, InetAddress.getByName(address));
            new Thread(() -> serve(answer)).start();
        }

        int port() {
            return socket.getLocalPort();
        }

        private void serve(String answer) {
            while (!socket.isClosed()) {
                try (Socket client = socket.accept()) {
                    connections.incrementAndGet();
                    if (client.getInputStream().read(new byte[8192]) > 0) {
                        client.getOutputStream().write(answer.getBytes(UTF_8));
                    }
                } catch (IOException closed) {
                    // The loop ends with the socket.
                }
            }
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }

        @Override
        public String toString() {
            return socket.getInetAddress().getHostAddress() + ":" + port();
        }
    }
}
