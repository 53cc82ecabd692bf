package io.hostplane.text;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** Reads gzip. The JDK's stream calls itself again for each empty member, until the stack overflows; this one loops. */
public final class GzipStream extends GZIPInputStream {
    private static final int BUFFER = 64 << 10;

    private boolean reading;

    public GzipStream(InputStream source) throws IOException {
        super(source, BUFFER);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (reading) {
            return 0;
        }
        reading = true;
        try {
            int count;
            do {
                count = super.read(target, offset, length);
            } while (count == 0 && length > 0);
            return count;
        } finally {
            reading = false;
        }
    }
}
