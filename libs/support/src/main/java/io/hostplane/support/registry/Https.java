package io.hostplane.support.registry;

import io.hostplane.common.release.ReleaseProperties;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hc.client5.http.classic.HttpClient;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;

/** GET requests that never leave TLS, and whose credentials never follow a redirect to another host or port. */
record Https(HttpClient client) {
    private static final int MAX_PORT = 65_535;
    private static final int MAX_REDIRECTS = 5;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    /** An answer, which is {@code foreign} if it came from another host than the one that was asked. */
    record Reply(HttpGet request, ClassicHttpResponse response, boolean foreign) implements AutoCloseable {
        int status() {
            return response.getCode();
        }

        List<String> headers(String name) {
            return Stream.of(response.getHeaders(name)).map(Header::getValue).toList();
        }

        /** Closing it closes the reply. */
        InputStream body() throws IOException {
            HttpEntity entity = response.getEntity();
            return new FilterInputStream(entity == null ? InputStream.nullInputStream() : entity.getContent()) {
                @Override
                public void close() {
                    Reply.this.close();
                }
            };
        }

        /** Drops the connection unless the body was read: closing the response would read the rest, however long. */
        @Override
        public void close() {
            request.cancel();
        }
    }

    Reply get(URI url, String accept, Optional<String> authorization) throws IOException {
        URI target = url;
        boolean foreign = false;
        for (int hops = 0; hops <= MAX_REDIRECTS; hops++) {
            foreign |= !url.getHost().equalsIgnoreCase(target.getHost()) || port(url) != port(target);
            HttpGet request = new HttpGet(target);
            request.setHeader("Accept", accept);
            if (!foreign) {
                authorization.ifPresent(value -> request.setHeader("Authorization", value));
            }
            Reply reply = send(request, foreign);
            if (!REDIRECTS.contains(reply.status()) || reply.headers("Location").isEmpty()) {
                return reply;
            }
            reply.close();
            target = follow(target, reply.headers("Location").get(0));
        }
        throw LookupFailure.unavailable("the registry redirects in circles. Tell its administrator.");
    }

    /** An address that a registry gave. It is never quoted, as its query may be a signature. */
    static URI follow(URI base, String location) {
        try {
            URI target = base.resolve(new URI(location));
            if (isUsable(target)) {
                return target;
            }
        } catch (URISyntaxException e) {
            // Refused below.
        }
        throw LookupFailure.unavailable("the registry refers to an address that is not HTTPS. Tell its administrator.");
    }

    static boolean isUsable(URI url) {
        return "https".equalsIgnoreCase(url.getScheme()) && url.getHost() != null && url.getPort() <= MAX_PORT;
    }

    private Reply send(HttpGet request, boolean foreign) throws IOException {
        HttpClientContext context = HttpClientContext.create();
        Reply reply = new Reply(request, client.executeOpen(null, request, context), foreign);
        if (context.getSSLSession() == null) {
            reply.close();
            throw LookupFailure.unavailable("the proxy refuses the connection with HTTP %d. Check %sproxy and no-proxy."
                    .formatted(reply.status(), ReleaseProperties.PREFIX));
        }
        return reply;
    }

    private static int port(URI url) {
        return url.getPort() < 0 ? 443 : url.getPort();
    }
}
