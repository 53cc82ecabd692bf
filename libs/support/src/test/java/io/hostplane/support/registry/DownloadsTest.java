package io.hostplane.support.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.common.management.ManagementSettings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Registries are asked with the same client, so its limits on headers are theirs too. */
class DownloadsTest {
    private static final String FOUND = "HTTP/1.1 200 OK\r\nContent-Length: 4\r\n%s\r\nfile";
    private static final String MOVED =
            "HTTP/1.1 302 Found\r\nConnection: close\r\nContent-Length: 0\r\nLocation: /next\r\n\r\n";

    @Test
    void aHundredHeadersAreTaken() throws Exception {
        // Content-Length is one.
        assertThat(download(0, "A: b\r\n".repeat(99))).isEqualTo("file");
        assertThatThrownBy(() -> download(0, "A: b\r\n".repeat(100))).isInstanceOf(Downloads.Failure.class);
    }

    @Test
    void aHeaderMayHave16KiB() throws Exception {
        String longest = "A: " + "b".repeat((16 << 10) - 3);

        assertThat(download(0, longest + "\r\n")).isEqualTo("file");
        assertThatThrownBy(() -> download(0, longest + "b\r\n")).isInstanceOf(Downloads.Failure.class);
    }

    @Test
    void fiveRedirectsAreFollowed() throws Exception {
        assertThat(download(5, "")).isEqualTo("file");
        assertThatThrownBy(() -> download(6, "")).hasMessageContaining("redirects in circles");
    }

    private static String download(int redirects, String headers) throws IOException, Downloads.Failure {
        try (ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
                Downloads downloads = new Downloads(MemoryRegistry.limits(Map.of()), () -> ManagementSettings.NONE)) {
            new Thread(() -> serve(server, redirects, headers)).start();
            URI url = URI.create("http://127.0.0.1:" + server.getLocalPort() + "/file");
            return new String(downloads.head(url, 100, Duration.ofMinutes(3)), UTF_8);
        }
    }

    /** The JDK's server would add headers of its own. */
    private static void serve(ServerSocket server, int redirects, String headers) {
        for (int hop = 0; hop <= redirects; hop++) {
            try (Socket socket = server.accept()) {
                new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
                        .lines()
                        .takeWhile(line -> !line.isEmpty())
                        .forEach(line -> {});
                socket.getOutputStream().write((hop < redirects ? MOVED : FOUND.formatted(headers)).getBytes(UTF_8));
            } catch (IOException givenUp) {
                return;
            }
        }
    }
}
