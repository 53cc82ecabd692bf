package io.hostplane.hostedcluster.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.hostplane.testing.Minio;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Stands before MinIO, records requests as {@code PUT /bucket/key}, and holds or refuses chosen ones. It refuses ACLs as
 * Amazon does where they are disabled; MinIO has no such setting.
 */
final class BucketGate implements AutoCloseable {
    private static final Set<String> HEADERS_OF_THE_CONNECTION = Set.of("host", "connection", "content-length");

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Map<String, CountDownLatch> held = new ConcurrentHashMap<>();
    private final Set<String> denied = ConcurrentHashMap.newKeySet();
    private final HttpServer server;
    private final HttpClient toMinio;

    BucketGate(Minio minio) throws IOException {
        // As a proxy, MinIO gets the Host header that was signed.
        toMinio = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(ProxySelector.of(new InetSocketAddress(
                        minio.endpoint().getHost(), minio.endpoint().getPort())))
                .build();
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    URI endpoint() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    List<String> requests(String prefix) {
        return requests.stream().filter(request -> request.startsWith(prefix)).toList();
    }

    void hold(String request) {
        held.put(request, new CountDownLatch(1));
    }

    void release(String request) {
        held.get(request).countDown();
    }

    void deny(String request) {
        denied.add(request);
    }

    void open() {
        denied.clear();
        held.values().forEach(CountDownLatch::countDown);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            String request = exchange.getRequestMethod() + " " + exchange.getRequestURI();
            requests.add(request);
            held.getOrDefault(request, new CountDownLatch(0)).await();
            if (denied.contains(request)) {
                refuse(exchange, 403, "AccessDenied");
            } else if (exchange.getRequestHeaders().containsKey("x-amz-acl")) {
                refuse(exchange, 400, "AccessControlListNotSupported");
            } else {
                forward(exchange, body);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void forward(HttpExchange exchange, byte[] body) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(endpoint().resolve(exchange.getRequestURI()))
                .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body));
        exchange.getRequestHeaders().forEach((name, values) -> {
            if (!HEADERS_OF_THE_CONNECTION.contains(name.toLowerCase(Locale.ROOT))) {
                values.forEach(value -> request.header(name, value));
            }
        });
        HttpResponse<byte[]> response = toMinio.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        response.headers().map().forEach(exchange.getResponseHeaders()::put);
        answer(exchange, response.statusCode(), response.body());
    }

    private static void refuse(HttpExchange exchange, int status, String code) throws IOException {
        answer(exchange, status, ("<Error><Code>" + code + "</Code></Error>").getBytes(UTF_8));
    }

    private static void answer(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
    }
}
