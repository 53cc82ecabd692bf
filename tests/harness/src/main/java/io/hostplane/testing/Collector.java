package io.hostplane.testing;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Takes OTLP's exports of spans on loopback. */
public final class Collector {
    private static @Nullable Collector shared;

    private final List<String> exports = new CopyOnWriteArrayList<>();
    private final HttpServer server;

    private Collector() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/v1/traces", exchange -> {
            try (exchange) {
                exports.add(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.ISO_8859_1));
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, -1);
            }
        });
        server.start();
    }

    /** It ends with the JVM. */
    public static synchronized Collector shared() {
        try {
            if (shared == null) {
                shared = new Collector();
            }
            return shared;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String property() {
        return "management.opentelemetry.tracing.export.otlp.endpoint=http://127.0.0.1:%d/v1/traces"
                .formatted(server.getAddress().getPort());
    }

    /** Each is one service's, in protobuf, with a character for each byte. That keeps strings and IDs as they are. */
    public List<String> exports() {
        return List.copyOf(exports);
    }
}
