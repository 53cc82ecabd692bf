package io.hostplane.common.remote;

import static java.util.Objects.requireNonNull;

import io.hostplane.common.Threads;
import io.hostplane.common.status.Problem;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One connection to a guest, which costs one thread. fabric8's client is not used, since it buffers whatever a
 * server sends.
 */
public final class Transport implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Transport.class);
    private static final Executor CALLBACKS = new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, 5, TimeUnit.SECONDS, new SynchronousQueue<>(), Threads.daemons("guest-io"));

    /** A whole response. */
    public static final class Answer {
        public final int code;
        final byte[] body;

        Answer(int code, byte[] body) {
            this.code = code;
            this.body = body;
        }
    }

    private final Access access;
    private final String userAgent;
    private final Duration timeout;
    private final HttpClient client;
    private final Runnable writeFence;
    private final Queue<CompletableFuture<?>> open = new ConcurrentLinkedQueue<>();

    public Transport(
            Access access, HttpClient.Version version, String userAgent, Duration timeout, Runnable writeFence) {
        this.writeFence = writeFence;
        this.access = access;
        this.userAgent = userAgent;
        this.timeout = timeout;
        this.client = HttpClient.newBuilder()
                .version(version)
                .sslContext(access.tls())
                .proxy(HttpClient.Builder.NO_PROXY)
                .connectTimeout(timeout.dividedBy(2))
                .executor(CALLBACKS)
                .build();
    }

    /** Throws unless this replica may write. */
    void requireLeading() {
        writeFence.run();
    }

    Duration timeout() {
        return timeout;
    }

    public HttpRequest.Builder request(String path) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(access.server() + path))
                .header("User-Agent", userAgent)
                .header("Accept", "application/json");
        access.token().ifPresent(token -> request.header("Authorization", "Bearer " + token));
        return request;
    }

    /** The result fails unless the whole response arrives within the timeout. */
    public CompletableFuture<Answer> send(HttpRequest request) {
        AtomicReference<byte[]> bytes = new AtomicReference<>(new byte[0]);
        BoundedBody body = new BoundedBody(false, bytes::set);
        return exchange(request, response -> body)
                .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .thenApply(code -> new Answer(code, requireNonNull(bytes.get())));
    }

    /**
     * The result completes with the status code once the response has ended. Failing or cancelling the result ends the
     * exchange.
     */
    // These callbacks throw nothing, and a future equals itself alone.
    @SuppressWarnings({"FutureReturnValueIgnored", "CollectionUndefinedEquality"})
    CompletableFuture<Integer> exchange(HttpRequest request, IntFunction<BoundedBody> bodyForCode) {
        CompletableFuture<Integer> result = new CompletableFuture<>();
        open.add(result);
        CompletableFuture<HttpResponse<Void>> response = client.sendAsync(request, head -> {
            BoundedBody body = bodyForCode.apply(head.statusCode());
            body.getBody().whenComplete((unused, failure) -> settle(result, head.statusCode(), failure));
            result.whenComplete((code, failure) -> body.getBody().cancel(true));
            return body;
        });
        response.whenComplete((whole, failure) -> {
            if (failure != null) {
                result.completeExceptionally(failure);
            }
        });
        result.whenComplete((code, failure) -> {
            open.remove(result);
            if (failure != null) {
                response.cancel(true);
            }
        });
        return result;
    }

    private static void settle(CompletableFuture<Integer> result, int code, @Nullable Throwable failure) {
        if (failure == null) {
            result.complete(code);
        } else {
            result.completeExceptionally(failure);
        }
    }

    /** Describes a failure in the same words each time, so that a condition does not change with every attempt. */
    public Unreachable explain(Throwable failure) {
        Predicate<Class<?>> is = type -> isCausedBy(failure, type);
        String what;
        if (is.test(HttpTimeoutException.class) || is.test(TimeoutException.class)) {
            what = "does not answer in time";
        } else if (is.test(ConnectException.class)) {
            what = "takes no connection";
        } else if (is.test(SSLHandshakeException.class)) {
            what = "fails the TLS handshake";
        } else {
            what = "breaks the connection off";
        }
        LOG.debug("{} {}: {}", access, what, Problem.explain(failure));
        return unreachable(what);
    }

    public static boolean hadConnected(Throwable failure) {
        return !isCausedBy(failure, ConnectException.class) && !isCausedBy(failure, SSLHandshakeException.class);
    }

    private static boolean isCausedBy(Throwable failure, Class<?> type) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).anyMatch(type::isInstance);
    }

    public Unreachable unreachable(String what) {
        return new Unreachable("The API server at %s %s.".formatted(access, what));
    }

    @Override
    public void close() {
        List.copyOf(open).forEach(exchange -> exchange.cancel(true));
        try {
            // This method exists from Java 21. Before that, the thread and the connection end when the client is
            // garbage collected.
            HttpClient.class.getMethod("shutdownNow").invoke(client);
        } catch (ReflectiveOperationException e) {
            LOG.trace("This Java cannot close an HTTP client", e);
        }
    }
}
