package io.hostplane.controlplane.backup;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Cuts a stream into chunks of one size. Closing it hands over the last, which is shorter and may be empty. */
final class Chunks extends OutputStream {

    interface Taker {
        void take(byte[] bytes, int length, boolean last) throws IOException;
    }

    private final ByteBuffer chunk;
    private final Taker taker;

    Chunks(int size, Taker taker) {
        this.chunk = ByteBuffer.allocate(size);
        this.taker = taker;
    }

    @Override
    public void write(int single) throws IOException {
        write(new byte[] {(byte) single}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, chunk.remaining());
            chunk.put(bytes, offset + done, count);
            done += count;
            if (!chunk.hasRemaining()) {
                taker.take(chunk.array(), chunk.position(), false);
                chunk.clear();
            }
        }
    }

    @Override
    public void close() throws IOException {
        taker.take(chunk.array(), chunk.position(), true);
    }
}
