package io.hostplane.hostedcluster.addon.ingress;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.api.value.Cidr;
import io.hostplane.api.value.Host;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.testing.Programs;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With the real HAProxy. Each backend reads the start of a handshake, and notes that it was reached. */
class RouterConfigTest {
    private final InetAddress loopback = InetAddress.getLoopbackAddress();
    private final List<String> reached = new CopyOnWriteArrayList<>();
    private final List<ServerSocket> backends = new ArrayList<>();

    @TempDir
    Path directory;

    private Process haproxy;

    @AfterEach
    void stop() throws IOException {
        Optional.ofNullable(haproxy)
                .ifPresent(process -> process.destroyForcibly().onExit().join());
        for (ServerSocket backend : backends) {
            backend.close();
        }
    }

    @Test
    void aConnectionGoesByItsNameAndOnlyFromAllowedRanges() throws IOException {
        String program = Programs.require("haproxy");
        int port = Workspace.ports().claimAny(directory);
        RouterConfig config = new RouterConfig(
                new TreeMap<>(Map.of(
                        "a.test",
                        backend("a"),
                        "b.test",
                        backend("b", "fd00::/8", "127.0.0.0/8"),
                        "closed.test",
                        backend("closed", "192.0.2.0/24"))),
                new TreeMap<>());
        config.files(new RouterConfig.Layout(
                        directory.toString(),
                        "127.0.0.1:" + port,
                        directory.resolve("id").toString(),
                        directory.resolve("health").toString()))
                .forEach((name, text) -> PrivateFiles.write(directory.resolve(name), text));
        haproxy = new ProcessBuilder(
                        program,
                        "-db",
                        "-f",
                        directory.resolve(RouterConfig.MAIN_FILE).toString())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("log").toFile())
                .start();
        eventually(() -> assertThatCode(() -> new Socket(loopback, port).close())
                .as(Files.readString(directory.resolve("log")))
                .doesNotThrowAnyException());

        for (String name : List.of("closed.test", "B.Test", "unknown.test", "a.test")) {
            try (SSLSocket socket = (SSLSocket) SSLSocketFactory.getDefault().createSocket(loopback, port)) {
                SSLParameters parameters = socket.getSSLParameters();
                parameters.setServerNames(List.of(new SNIHostName(name)));
                socket.setSSLParameters(parameters);
                assertThatThrownBy(socket::startHandshake).isInstanceOf(IOException.class);
            }
        }

        assertThat(reached).containsExactly("b", "a");
    }

    private Backend backend(String name, String... allowed) throws IOException {
        ServerSocket listener = new ServerSocket(0, 1, loopback);
        backends.add(listener);
        new Thread(() -> {
                    try (Socket client = listener.accept()) {
                        reached.add(client.getInputStream().read() == 0x16 ? name : "no handshake");
                    } catch (IOException closed) {
                        // Nothing came.
                    }
                })
                .start();
        return new Backend(
                name,
                Host.parse("127.0.0.1").orElseThrow(),
                listener.getLocalPort(),
                Stream.of(allowed).map(range -> Cidr.parse(range).orElseThrow()).toList());
    }
}
