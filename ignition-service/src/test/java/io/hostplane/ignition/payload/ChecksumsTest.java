package io.hostplane.ignition.payload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.hostplane.common.management.ManagementSettings;
import io.hostplane.common.release.ReleaseProperties;
import io.hostplane.support.registry.Downloads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;

class ChecksumsTest {
    private static final String SUM = "a".repeat(64);

    @Test
    void theFirstKibibyteOfAFileIsRead() throws IOException {
        assertThat(sumIn(" ".repeat(1024 - 64) + SUM + "unread")).isEqualTo(SUM);
        assertThatThrownBy(() -> sumIn(" ".repeat(1025 - 64) + SUM)).hasMessageContaining("holds no SHA-256 sum");
    }

    private static String sumIn(String file) throws IOException {
        HttpServer mirror = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        mirror.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, file.length());
                exchange.getResponseBody().write(file.getBytes(UTF_8));
            }
        });
        mirror.start();
        try (Downloads downloads = new Downloads(
                new Binder(List.of()).bindOrCreate("hostplane.releases", ReleaseProperties.class),
                () -> ManagementSettings.NONE)) {
            return new Checksums(downloads, Duration.ofMinutes(3))
                    .of("http://127.0.0.1:" + mirror.getAddress().getPort() + "/kubelet", "kubelet-mirror")
                    .sha256();
        } finally {
            mirror.stop(0);
        }
    }
}
