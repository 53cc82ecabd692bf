package io.hostplane.common.client;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.Interceptor;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends a watch that has gone silent, so that fabric8 opens it again from where it was. A connection that a proxy or a
 * dead server has silently dropped would otherwise stay open for ever.
 */
final class WatchStreams implements Interceptor {
    private static final Logger LOG = LoggerFactory.getLogger(WatchStreams.class);

    private final Duration silenceLimit;
    private final Duration openingLimit;

    WatchStreams(Duration silenceLimit, Duration openingLimit) {
        this.silenceLimit = silenceLimit;
        this.openingLimit = openingLimit;
    }

    static boolean isWatch(HttpRequest request) {
        String query = request.uri().getRawQuery();
        return query != null && ("&" + query).contains("&watch=true");
    }

    @Override
    public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
        if (isWatch(request) && builder instanceof HttpRequest.Builder http) {
            // The JDK's client applies this until the response's headers are in.
            http.timeout(openingLimit.toMillis(), TimeUnit.MILLISECONDS);
            // The server sends a bookmark before it ends a watch, so a quiet watch neither reaches the silence limit
            // nor resumes from a stale version.
            http.uri(URI.create(
                    request.uri().toString().replaceFirst("&timeoutSeconds=\\d+|(?<=\\?)timeoutSeconds=\\d+&", "")
                            + "&timeoutSeconds=" + Math.max(1, silenceLimit.toSeconds() * 4 / 5)));
        }
    }

    @Override
    public AsyncBody.Consumer<List<ByteBuffer>> consumer(
            AsyncBody.Consumer<List<ByteBuffer>> consumer, HttpRequest request) {
        return isWatch(request) ? new Stream(consumer) : consumer;
    }

    @Override
    public void after(
            HttpRequest request, HttpResponse<?> response, AsyncBody.@Nullable Consumer<List<ByteBuffer>> consumer) {
        if (consumer instanceof Stream stream && response.body() instanceof AsyncBody body) {
            endWhenSilent(stream, body, request.uri().getPath());
        }
    }

    private void endWhenSilent(Stream stream, AsyncBody body, String path) {
        if (body.done().isDone()) {
            return;
        }
        long left = silenceLimit.toNanos() - (System.nanoTime() - stream.lastHeard);
        if (left > 0) {
            CompletableFuture.delayedExecutor(left, TimeUnit.NANOSECONDS, Runnable::run)
                    .execute(() -> endWhenSilent(stream, body, path));
        } else {
            LOG.debug("The watch of {} was silent for {}, and is opened again", path, silenceLimit);
            body.cancel();
        }
    }

    private static final class Stream implements AsyncBody.Consumer<List<ByteBuffer>> {
        private final AsyncBody.Consumer<List<ByteBuffer>> reader;
        private final AsciiJson ascii = new AsciiJson();
        private volatile long lastHeard = System.nanoTime();

        Stream(AsyncBody.Consumer<List<ByteBuffer>> reader) {
            this.reader = reader;
        }

        @Override
        public void consume(List<ByteBuffer> chunks, AsyncBody body) throws Exception {
            lastHeard = System.nanoTime();
            reader.consume(chunks.stream().map(ascii::escape).toList(), body);
        }

        @Override
        public <U> U unwrap(Class<U> target) {
            return reader.unwrap(target);
        }
    }
}
