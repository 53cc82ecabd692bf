package io.hostplane.support.registry;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Streams a blob. Nothing read from it may be trusted until {@link #verify} has passed. Closing it leaves the source open. */
final class VerifiedStream extends InputStream {
    private final InputStream source;
    private final Digest digest;
    private final MessageDigest hash;
    private long remaining;
    private @Nullable IOException broken;

    VerifiedStream(InputStream source, ImageManifest.Blob blob) {
        this.source = source;
        digest = blob.digest();
        hash = digest.newHash();
        remaining = blob.size();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (broken != null) {
            throw broken;
        }
        if (remaining <= 0) {
            return -1;
        }
        try {
            int count = source.read(buffer, offset, (int) Math.min(length, remaining));
            if (count > 0) {
                hash.update(buffer, offset, count);
                remaining -= count;
            }
            return count;
        } catch (IOException e) {
            broken = e;
            throw e;
        }
    }

    /** GZIPInputStream takes 0 to mean that no further member follows, and layers in the eStargz format have many. */
    @Override
    public int available() {
        return remaining > 0 ? 1 : 0;
    }

    /** Reads the rest, and compares the whole with its digest. */
    void verify() throws IOException {
        transferTo(OutputStream.nullOutputStream());
        digest.verify(hash);
    }
}
