package io.hostplane.support.etcd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pki;
import io.hostplane.pki.Tls;
import io.hostplane.support.network.Destinations;
import io.hostplane.support.network.Tenants;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class GuardedSocketsTest {
    @Test
    void anEtcdOnLoopbackIsAskedOnlyWhereThatIsAllowed() throws IOException {
        Pki pki = Pki.withDefaults(Clock.systemUTC());
        Credential authority = pki.newAuthority("etcd-ca");
        Credential certificate = pki.issue(Identity.server("etcd", List.of("localhost")), authority);
        AtomicInteger requests = new AtomicInteger();
        HttpsServer server = HttpsServer.create(new InetSocketAddress("localhost", 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(Tls.context(Optional.empty(), Optional.of(certificate))));
        server.createContext("/", exchange -> {
            try (exchange) {
                requests.incrementAndGet();
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write("{\"header\":{\"revision\":7}}".getBytes(StandardCharsets.UTF_8));
            }
        });
        server.start();
        try {
            EtcdClient etcd = EtcdClient.of(
                    "https://localhost:" + server.getAddress().getPort(),
                    authority.certificatePem(),
                    certificate,
                    () -> {});

            assertThatThrownBy(guarded(etcd, Tenants.destinations())::revision)
                    .hasMessageContainingAll("spec.etcd.unmanaged.endpoint", "hostplane.tenants.allowed-ranges");
            assertThat(requests).hasValue(0);
            assertThat(guarded(etcd, Tenants.destinations("allowed-ranges=127.0.0.0/8,::1"))
                            .revision())
                    .isEqualTo(7);
        } finally {
            server.stop(0);
        }
    }

    private static EtcdClient guarded(EtcdClient etcd, Destinations destinations) {
        return etcd.onlyAt(server -> destinations.permitsEtcd(server, false));
    }
}
