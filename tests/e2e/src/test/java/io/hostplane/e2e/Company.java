package io.hostplane.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.common.Threads;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pki;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyStore;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.interfaces.RSAPublicKey;
import java.time.Clock;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** What a guest's owner runs, on loopback: a CA, an audit webhook, an OIDC issuer and the proxy that leads to it. */
final class Company implements AutoCloseable {
    /** Only the proxy knows this name. */
    static final String ISSUER = "https://issuer.test";

    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final Pki PKI = Pki.withDefaults(Clock.systemUTC());
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final Credential authority = PKI.newAuthority("company");
    private final KeyPair tokenKey = PKI.newRsaKey();
    private final Queue<String> auditBatches = new ConcurrentLinkedQueue<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.daemons("company"));
    private final HttpsServer server = HttpsServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
    private final ServerSocket proxy = new ServerSocket(0, 0, LOOPBACK);

    Company() throws IOException, GeneralSecurityException {
        RSAPublicKey key = (RSAPublicKey) tokenKey.getPublic();
        Map<String, String> jwk = Map.of(
                "kty", "RSA",
                "n", base64(key.getModulus().toByteArray()),
                "e", base64(key.getPublicExponent().toByteArray()));
        server.setHttpsConfigurator(new HttpsConfigurator(tls(certificate("issuer.test", "127.0.0.1"))));
        server.setExecutor(threads);
        server.createContext(
                "/.well-known/openid-configuration",
                exchange -> answer(exchange, Map.of("issuer", ISSUER, "jwks_uri", ISSUER + "/keys")));
        server.createContext("/keys", exchange -> answer(exchange, Map.of("keys", List.of(jwk))));
        server.createContext("/audit", exchange -> {
            auditBatches.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            answer(exchange, Map.of());
        });
        server.start();
        inBackground(() -> {
            while (!proxy.isClosed()) {
                Socket client = proxy.accept();
                inBackground(() -> tunnel(client));
            }
        });
    }

    String authorityPem() {
        return authority.certificatePem();
    }

    Credential certificate(String... hosts) {
        return PKI.issue(Identity.server("company", List.of(hosts)), authority);
    }

    String proxyUrl() {
        return "http://127.0.0.1:" + proxy.getLocalPort();
    }

    String auditUrl() {
        return "https://127.0.0.1:" + server.getAddress().getPort() + "/audit";
    }

    String auditEvents() {
        return String.join("\n", auditBatches);
    }

    String token(String subject, String audience) throws GeneralSecurityException {
        Map<String, Object> claims = Map.of(
                "iss",
                ISSUER,
                "sub",
                subject,
                "aud",
                audience,
                "exp",
                Instant.now().getEpochSecond() + 3600);
        String signed = base64("{\"alg\":\"RS256\"}".getBytes(UTF_8)) + "."
                + base64(JSON.asJson(claims).getBytes(UTF_8));
        Signature signature = Signature.getInstance("SHA256withRSA");
        signature.initSign(tokenKey.getPrivate());
        signature.update(signed.getBytes(UTF_8));
        return signed + "." + base64(signature.sign());
    }

    @Override
    public void close() throws IOException {
        proxy.close();
        server.stop(0);
        threads.shutdownNow();
    }

    /** Whatever is asked for, it connects to the issuer alone. */
    private void tunnel(Socket client) throws IOException {
        try (client;
                Socket issuer = new Socket(LOOPBACK, server.getAddress().getPort())) {
            BufferedReader request = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
            List<String> head =
                    request.lines().takeWhile(line -> !line.isEmpty()).toList();
            if (!head.isEmpty() && head.get(0).startsWith("CONNECT issuer.test:443 ")) {
                client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
                inBackground(() -> {
                    try (client) {
                        issuer.getInputStream().transferTo(client.getOutputStream());
                    }
                });
                client.getInputStream().transferTo(issuer.getOutputStream());
            }
        }
    }

    private interface Conversation {
        void run() throws IOException;
    }

    private void inBackground(Conversation conversation) {
        threads.execute(() -> {
            try {
                conversation.run();
            } catch (IOException closed) {
                // One side has hung up.
            }
        });
    }

    private static void answer(HttpExchange exchange, Object body) throws IOException {
        try (exchange) {
            byte[] json = JSON.asJson(body).getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, json.length);
            exchange.getResponseBody().write(json);
        }
    }

    private static SSLContext tls(Credential credential) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry(
                "server", credential.key().getPrivate(), new char[0], new Certificate[] {credential.certificate()});
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, new char[0]);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }

    private static String base64(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
