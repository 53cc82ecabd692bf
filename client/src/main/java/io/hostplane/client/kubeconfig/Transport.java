package io.hostplane.client.kubeconfig;

import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.hostplane.client.ClientException;
import io.hostplane.client.kubeconfig.Credentials.Certificate;
import java.io.IOException;
import java.net.ProxySelector;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSessionContext;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** A connection to a context's cluster, as the context's user. */
public final class Transport implements AutoCloseable {
    static final int REQUEST_TIMEOUT_MILLIS = 60_000;

    private static final String AUTHORIZATION = "Authorization";

    private final Path file;
    private final Optional<String> namespace;
    private final Server server;
    private final List<Map.Entry<String, String>> impersonation;
    private final Authentication authentication;
    private final SSLContext tls;
    private final SSLSocketFactory sockets;
    private final boolean needsRelay;

    private volatile Credentials shown;
    private volatile Optional<Relay> relay = Optional.empty();
    private @Nullable KubernetesClient client;

    Transport(
            Path file,
            Optional<String> namespace,
            Server server,
            List<Map.Entry<String, String>> impersonation,
            Authentication authentication) {
        this.file = file;
        this.namespace = namespace;
        this.server = server;
        this.impersonation = impersonation;
        this.authentication = authentication;
        this.shown = authentication.latest();
        this.tls = ClientTls.context(server, this::certificate);
        this.sockets = tls.getSocketFactory();
        this.needsRelay = server.proxy().isPresent()
                || !server.tlsUrl().equals(server.url())
                || authentication.rotatesCertificates();
    }

    /** Returns the kubeconfig file that holds the context. */
    public Path file() {
        return file;
    }

    public Optional<String> namespace() {
        return namespace;
    }

    public String url() {
        return server.url().toString();
    }

    /** Returns whether the server is on loopback and no proxy is used. Behind a proxy, a loopback address is another machine's. */
    public boolean isOnThisMachine() {
        return server.proxy().isEmpty() && Server.isLoopback(server.url());
    }

    /** Returns the token, if it alone determines which user the server sees. */
    public Optional<String> identifyingToken() {
        Credentials credentials = show();
        return credentials
                .authorization()
                .filter(value -> value.startsWith(Credentials.BEARER))
                .filter(value ->
                        impersonation.isEmpty() && credentials.certificate().isEmpty())
                .map(value -> value.substring(Credentials.BEARER.length()));
    }

    public Answer get(String path) throws IOException {
        List<Map.Entry<String, String>> headers = new ArrayList<>(List.of(Map.entry("Accept", "application/json")));
        if (server.mayCompress()) {
            headers.add(Map.entry("Accept-Encoding", "gzip"));
        }
        if (needsRelay || !server.hasTls()) {
            return Answer.of(client().getHttpClient(), server.tlsUrl() + path, headers);
        }
        Credentials sent = show();
        Answer answer = Answer.of(sockets, url() + path, with(headers, sent));
        if (answer.code() != HTTP_UNAUTHORIZED) {
            authentication.noteAccepted();
        } else if (authentication.noteRefused(sent)) {
            answer.body().close();
            return Answer.of(sockets, url() + path, with(headers, show()));
        }
        return answer;
    }

    public synchronized KubernetesClient client() {
        if (client == null) {
            if (needsRelay) {
                relay = Optional.of(startRelay());
            }
            Config config = Config.empty();
            config.setMasterUrl(server.tlsUrl() + "/");
            config.setRequestRetryBackoffLimit(2);
            config.setRequestTimeout(REQUEST_TIMEOUT_MILLIS);
            client = new KubernetesClientBuilder()
                    .withConfig(config)
                    .withHttpClientFactory(new Clients())
                    .build();
        }
        return client;
    }

    @Override
    public synchronized void close() {
        if (client != null) {
            client.close();
        }
        relay.ifPresent(Relay::close);
    }

    private Relay startRelay() {
        try {
            return new Relay(new Dialer(server, sockets));
        } catch (IOException e) {
            String way = server.proxy()
                    .map(proxy -> " through the proxy %s:%s".formatted(proxy.getHost(), Server.port(proxy)))
                    .orElse("");
            throw new ClientException(
                    "The management cluster at %s cannot be reached%s (%s).".formatted(url(), way, e), e);
        }
    }

    private Optional<Certificate> certificate() {
        return shown.certificate();
    }

    /**
     * Returns the credentials for a request. A new certificate needs new connections, because a connection and a TLS session keep the one
     * that they began with.
     */
    private Credentials show() {
        Credentials credentials = authentication.current();
        boolean sameCertificate = credentials.certificate().equals(shown.certificate());
        shown = credentials;
        if (!sameCertificate) {
            SSLSessionContext sessions = tls.getClientSessionContext();
            Collections.list(sessions.getIds())
                    .forEach(id -> Optional.ofNullable(sessions.getSession(id)).ifPresent(it -> it.invalidate()));
            relay.ifPresent(Relay::dropConnections);
        }
        return credentials;
    }

    private List<Map.Entry<String, String>> with(List<Map.Entry<String, String>> others, Credentials credentials) {
        List<Map.Entry<String, String>> headers = new ArrayList<>(others);
        headers.add(Map.entry("User-Agent", "hostplane-cli"));
        headers.addAll(impersonation);
        credentials.authorization().ifPresent(value -> headers.add(Map.entry(AUTHORIZATION, value)));
        return headers;
    }

    /** Builds HTTP clients that take no settings from a fabric8 Config or from the environment. */
    private final class Clients extends JdkHttpClientFactory {
        @Override
        public HttpClient.Builder newBuilder(Config unused) {
            HttpClient.Builder builder = newBuilder();
            return builder.preferHttp11()
                    .connectTimeout(Dialer.TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
                    .addOrReplaceInterceptor("kubeconfig", new Headers());
        }

        @Override
        protected void additionalConfig(java.net.http.HttpClient.Builder builder) {
            builder.sslContext(tls)
                    .proxy(relay.map(it -> ProxySelector.of(it.address()))
                            .orElse(java.net.http.HttpClient.Builder.NO_PROXY));
        }
    }

    private final class Headers implements Interceptor {
        @Override
        public void before(BasicBuilder request, HttpRequest unused, RequestTags tags) {
            with(List.of(), show()).forEach(header -> request.header(header.getKey(), header.getValue()));
            relay.ifPresent(it -> request.header("Proxy-Authorization", it.password()));
        }

        @Override
        public void after(HttpRequest request, HttpResponse<?> response, AsyncBody.Consumer<List<ByteBuffer>> body) {
            if (response.code() != HTTP_UNAUTHORIZED) {
                authentication.noteAccepted();
            }
        }

        @Override
        public CompletableFuture<Boolean> afterFailure(
                BasicBuilder request, HttpResponse<?> response, RequestTags tags) {
            boolean again = response.code() == HTTP_UNAUTHORIZED && authentication.noteRefused(shown);
            if (again) {
                show().authorization().ifPresent(value -> request.setHeader(AUTHORIZATION, value));
            }
            return CompletableFuture.completedFuture(again);
        }
    }
}
