package io.hostplane.support.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pki;
import io.hostplane.pki.Tls;
import io.hostplane.testing.Registry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;

/** An HTTPS server on loopback that records requests, and relays them to a registry unless a test steps in. */
final class Front implements AutoCloseable {
    record Request(String path, Optional<String> authorization) {}

    final List<Request> requests = new CopyOnWriteArrayList<>();

    private final Map<String, HttpHandler> handlers = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CompletableFuture<Boolean> resumed = new CompletableFuture<>();
    private final Registry registry;
    private final SSLSocketFactory tls;
    private final HttpsServer server;

    Front(Registry registry) throws IOException, GeneralSecurityException {
        this(registry, "127.0.0.1");
    }

    Front(Registry registry, String certifiedHost) throws IOException, GeneralSecurityException {
        this.registry = registry;
        tls = Tls.sockets(registry.authority().certificatePem(), Optional.empty());
        server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(identity(certifiedHost, registry.authority())));
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    String host() {
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    /** With the credentials of this user of the registry. */
    ImageRequest request(String path, String user) {
        return new ImageRequest(host() + "/" + path, Registry.pullSecret(host(), user, Registry.PASSWORD), List.of());
    }

    /** Takes over the requests whose path has this part. */
    void on(String part, HttpHandler handler) {
        handlers.put(part, handler);
    }

    void relayAll() {
        handlers.clear();
    }

    /** Keeps such requests waiting until {@link #resume}. */
    void hold(String part) {
        on(part, exchange -> {
            awaitResume();
            relay(exchange);
        });
    }

    void awaitResume() {
        resumed.join();
    }

    void resume() {
        resumed.complete(true);
    }

    long count(String part) {
        return requests.stream()
                .filter(request -> request.path().contains(part))
                .count();
    }

    void relay(HttpExchange exchange) throws IOException {
        relay(exchange, UnaryOperator.identity());
    }

    void relay(HttpExchange exchange, UnaryOperator<byte[]> change) throws IOException {
        URI url = URI.create(
                "https://" + registry.host() + exchange.getRequestURI().getPath());
        HttpsURLConnection upstream = (HttpsURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
        upstream.setSSLSocketFactory(tls);
        for (String header : List.of("Accept", "Authorization")) {
            Optional.ofNullable(exchange.getRequestHeaders().getFirst(header))
                    .ifPresent(value -> upstream.setRequestProperty(header, value));
        }
        if (upstream.getResponseCode() == 200) {
            reply(exchange, 200, change.apply(upstream.getInputStream().readAllBytes()));
        } else {
            Optional.ofNullable(upstream.getHeaderField("WWW-Authenticate"))
                    .ifPresent(value -> exchange.getResponseHeaders().set("WWW-Authenticate", value));
            reply(exchange, upstream.getResponseCode(), new byte[0]);
        }
    }

    static void reply(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
    }

    static void redirect(HttpExchange exchange, String location) throws IOException {
        exchange.getResponseHeaders().set("Location", location);
        reply(exchange, 307, new byte[0]);
    }

    static String basic(String user) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + Registry.PASSWORD).getBytes(UTF_8));
    }

    @Override
    public void close() {
        resume();
        server.stop(0);
        threads.shutdownNow();
    }

    private void handle(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().toString();
        requests.add(new Request(
                path, Optional.ofNullable(exchange.getRequestHeaders().getFirst("Authorization"))));
        try (exchange) {
            handlers.entrySet().stream()
                    .filter(entry -> path.contains(entry.getKey()))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse(this::relay)
                    .handle(exchange);
        }
    }

    private static SSLContext identity(String host, Credential authority) throws IOException, GeneralSecurityException {
        Credential own = Pki.withDefaults(Clock.systemUTC()).issue(Identity.server("front", List.of(host)), authority);
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("front", own.key().getPrivate(), new char[0], new X509Certificate[] {own.certificate()});
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, new char[0]);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }
}
