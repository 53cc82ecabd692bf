package io.hostplane.support.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.common.release.ReleaseProperties;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLSession;
import org.apache.hc.client5.http.classic.HttpClient;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.io.support.ClassicResponseBuilder;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** One repository, which answers without a connection. */
final class MemoryRegistry {
    static final String CONFIG = "{\"architecture\": \"amd64\", \"config\": {\"Labels\": {\"a\": \"b\"}}}";

    private static final SSLSession SESSION = session();
    private static final ReleaseProperties DEFAULTS = limits(Map.of());

    private final Map<String, Function<HttpGet, ClassicHttpResponse>> answers = new HashMap<>();
    private final ReleaseProperties limits;

    MemoryRegistry() {
        this(DEFAULTS);
    }

    MemoryRegistry(ReleaseProperties limits) {
        this.limits = limits;
    }

    static ReleaseProperties limits(Map<String, String> properties) {
        return new Binder(new MapConfigurationPropertySource(properties)).bindOrCreate("", ReleaseProperties.class);
    }

    static ClassicHttpResponse found(byte[] content) {
        return ClassicResponseBuilder.create(200).setEntity(content, null).build();
    }

    /** By the last part of its path. */
    void serve(String name, Function<HttpGet, ClassicHttpResponse> answer) {
        answers.put(name, answer);
    }

    Digest add(byte[] content) {
        Digest digest = Digest.of(content);
        serve(digest.text(), request -> found(content));
        return digest;
    }

    Repository repository() {
        HttpClient client = (HttpClient) Proxy.newProxyInstance(
                HttpClient.class.getClassLoader(),
                new Class<?>[] {HttpClient.class},
                (proxy, method, arguments) -> answer((HttpGet) arguments[1], (HttpClientContext) arguments[2]));
        return new Repository(
                new Https(client),
                new ImageSource(new ImageName("registry.test", "release", "tag"), Optional.empty()),
                limits.maxFileSize());
    }

    RemoteImage image(byte[] manifest) throws IOException {
        return RemoteImage.read(repository(), Digest.of(manifest), manifest);
    }

    /** The manifest of an image that is there from now on. */
    byte[] push(byte[] config, byte[] layer) {
        return "{\"schemaVersion\": 2, \"config\": {\"digest\": \"%s\"}, \"layers\": [{\"digest\": \"%s\", \"size\": %d}]}"
                .formatted(add(config).text(), add(layer).text(), layer.length)
                .getBytes(UTF_8);
    }

    ReleaseImage release(byte[] layer) throws IOException {
        return new ReleaseReader(limits, UnaryOperator.identity())
                .read(image(push(CONFIG.getBytes(UTF_8), layer)), repository());
    }

    private ClassicHttpResponse answer(HttpGet request, HttpClientContext context) throws URISyntaxException {
        context.setSSLSession(SESSION);
        String path = request.getUri().getPath();
        return answers.getOrDefault(
                        path.substring(path.lastIndexOf('/') + 1),
                        unused -> ClassicResponseBuilder.create(404).build())
                .apply(request);
    }

    private static SSLSession session() {
        return (SSLSession) Proxy.newProxyInstance(
                MemoryRegistry.class.getClassLoader(),
                new Class<?>[] {SSLSession.class},
                (proxy, method, arguments) -> null);
    }
}
