package io.hostplane.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.hostplane.pki.Sha256;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A download site on loopback. It has every version but {@link #ABSENT}, and each file's content is its path. */
public final class Mirror {
    public static final String ABSENT = "v1.34.99";
    private static final Mirror SHARED = new Mirror();

    private final HttpServer server;
    private final Queue<String> requests = new ConcurrentLinkedQueue<>();

    private Mirror() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::answer);
        // The server's thread is a daemon if the one that starts it is.
        CompletableFuture.runAsync(server::start, task -> {
                    Thread starter = new Thread(task);
                    starter.setDaemon(true);
                    starter.start();
                })
                .join();
    }

    public static Mirror shared() {
        return SHARED;
    }

    /** The arguments that point a service here. */
    public List<String> properties() {
        return List.of(
                "--hostplane.payload.kubelet-mirror=" + url("/kubelet"),
                "--hostplane.payload.cni-mirror=" + url("/cni"));
    }

    /** Under /moved it redirects, under /circle without end, under /page it has no sums, and under /silent no answer. */
    public String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    public long requestsFor(String part) {
        return requests.stream().filter(path -> path.contains(part)).count();
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        requests.add(path);
        if (path.startsWith("/silent")) {
            return;
        }
        try (exchange) {
            if (path.contains(ABSENT)) {
                exchange.sendResponseHeaders(404, -1);
            } else if (path.startsWith("/moved") || path.startsWith("/circle")) {
                exchange.getResponseHeaders().add("Location", path.replaceFirst("^/moved", ""));
                exchange.sendResponseHeaders(302, -1);
            } else {
                byte[] body = content(path).getBytes(UTF_8);
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    private static String content(String path) {
        if (!path.endsWith(".sha256") || path.startsWith("/page")) {
            return path;
        }
        String file = path.substring(0, path.length() - ".sha256".length());
        // As the two makers write them.
        return Sha256.of(file) + (file.endsWith(".tgz") ? "  plugins.tgz\n" : "");
    }
}
