package io.hostplane.common.remote;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.function.Consumer;

/** Hands a response on in pieces that end at a line feed, or whole, and gives up on a piece that grows too long. */
final class BoundedBody implements HttpResponse.BodySubscriber<Void> {
    /** etcd stores objects of at most 1.5 MiB, which are larger as JSON. */
    static final int LIMIT = 4 << 20;

    /** The guest sent a piece that is longer than the limit. */
    static final class TooLong extends IOException {}

    private final boolean byLine;
    private final Consumer<byte[]> reader;
    private final CompletableFuture<Void> done = new CompletableFuture<>();
    private ByteArrayOutputStream piece = new ByteArrayOutputStream();

    BoundedBody(boolean byLine, Consumer<byte[]> reader) {
        this.byLine = byLine;
        this.reader = reader;
    }

    /** Cancel the returned future to end the response. */
    @Override
    public CompletableFuture<Void> getBody() {
        return done;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Cancelling cannot fail.
    public void onSubscribe(Flow.Subscription subscription) {
        done.whenComplete((unused, failure) -> {
            if (failure != null) {
                subscription.cancel();
            }
        });
        subscription.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(List<ByteBuffer> chunks) {
        try {
            for (ByteBuffer chunk : chunks) {
                if (!done.isDone()) {
                    read(chunk);
                }
            }
        } catch (TooLong | RuntimeException e) {
            done.completeExceptionally(e);
        }
    }

    @Override
    public void onError(Throwable failure) {
        done.completeExceptionally(failure);
    }

    @Override
    public void onComplete() {
        if (!byLine && !done.isDone()) {
            handOn();
        }
        done.complete(null);
    }

    private void read(ByteBuffer chunk) throws TooLong {
        byte[] bytes = new byte[chunk.remaining()];
        chunk.get(bytes);
        int start = 0;
        for (int i = 0; byLine && i < bytes.length; i++) {
            if (bytes[i] == '\n') {
                append(bytes, start, i);
                handOn();
                start = i + 1;
            }
        }
        append(bytes, start, bytes.length);
    }

    private void append(byte[] bytes, int start, int end) throws TooLong {
        if (end - start > LIMIT - piece.size()) {
            throw new TooLong();
        }
        piece.write(bytes, start, end - start);
    }

    private void handOn() {
        byte[] whole = piece.toByteArray();
        // The buffer is replaced, because a reset would hold the largest piece's memory for the life of a watch.
        piece = new ByteArrayOutputStream();
        reader.accept(whole);
    }
}
