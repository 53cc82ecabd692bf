package io.hostplane.common.client;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.HexFormat;

/**
 * Rewrites a stream of UTF-8 JSON with escapes for all that is not ASCII. fabric8's HTTP watch decodes each chunk by
 * itself and reads past the decoded text, so a single accented letter in any object would break the watch.
 */
final class AsciiJson {
    private static final HexFormat HEX = HexFormat.of();

    /** The bytes of characters that are not ASCII, held until an ASCII byte shows that they are complete. */
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();

    ByteBuffer escape(ByteBuffer chunk) {
        if (pending.size() == 0 && isAscii(chunk)) {
            return chunk;
        }
        ByteArrayOutputStream escaped = new ByteArrayOutputStream(chunk.remaining());
        while (chunk.hasRemaining()) {
            byte next = chunk.get();
            if (next < 0) {
                pending.write(next);
                continue;
            }
            if (pending.size() > 0) {
                pending.toString(UTF_8)
                        .chars()
                        .forEach(c -> escaped.writeBytes(("\\u" + HEX.toHexDigits((char) c)).getBytes(US_ASCII)));
                pending.reset();
            }
            escaped.write(next);
        }
        return ByteBuffer.wrap(escaped.toByteArray());
    }

    private static boolean isAscii(ByteBuffer chunk) {
        for (int i = chunk.position(); i < chunk.limit(); i++) {
            if (chunk.get(i) < 0) {
                return false;
            }
        }
        return true;
    }
}
