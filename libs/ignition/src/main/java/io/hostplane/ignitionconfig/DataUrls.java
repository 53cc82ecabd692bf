package io.hostplane.ignitionconfig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;

/** The URLs of RFC 2397, in which an Ignition config holds content. */
public final class DataUrls {
    static final String SCHEME = "data:";

    private DataUrls() {}

    public static String of(String text) {
        return of(text.getBytes(UTF_8));
    }

    public static String of(byte[] content) {
        return SCHEME + ";base64," + Base64.getEncoder().encodeToString(content);
    }

    /** Empty for another kind of URL, or a damaged one. Characters that should have been escaped stand for themselves. */
    public static Optional<byte[]> decode(String url) {
        int comma = url.indexOf(',');
        if (!url.startsWith(SCHEME) || comma < 0) {
            return Optional.empty();
        }
        try {
            // Latin-1 keeps each byte a character, and a plus sign is no space here.
            String escaped = new String(url.substring(comma + 1).getBytes(UTF_8), StandardCharsets.ISO_8859_1)
                    .replace("+", "%2B");
            String content = URLDecoder.decode(escaped, StandardCharsets.ISO_8859_1);
            return Optional.of(
                    url.substring(0, comma).endsWith(";base64")
                            ? Base64.getDecoder().decode(content.replaceAll("\\s", ""))
                            : content.getBytes(StandardCharsets.ISO_8859_1));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
