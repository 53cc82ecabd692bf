package io.hostplane.hostedcluster.hypershift.go;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.StringJoiner;

/** HyperShift's short hash: 32 bits of FNV-1a over what Go prints for a value. */
public final class GoHash {
    private static final int OFFSET_BASIS = 0x811c9dc5;
    private static final int PRIME = 0x01000193;

    private GoHash() {}

    public static String ofText(String text) {
        int hash = OFFSET_BASIS;
        for (byte next : text.getBytes(UTF_8)) {
            hash = (hash ^ Byte.toUnsignedInt(next)) * PRIME;
        }
        return HexFormat.of().toHexDigits(hash);
    }

    /** Returns {@code base-suffix}. A name that is too long is truncated, and made unique by a hash. */
    public static String name(String base, String suffix, int maxLength) {
        String whole = base + "-" + suffix;
        if (whole.length() <= maxLength) {
            return whole;
        }
        String end = "-" + ofText(base) + "-" + suffix;
        if (end.length() > maxLength) {
            end = "-" + ofText(whole);
        }
        return base.substring(0, Math.min(base.length(), maxLength - end.length())) + end;
    }

    /** Go prints bytes as a list of numbers, such as {@code [123 125]}. */
    public static String ofBytes(byte[] bytes) {
        StringJoiner printed = new StringJoiner(" ", "[", "]");
        for (byte next : bytes) {
            printed.add(Integer.toString(Byte.toUnsignedInt(next)));
        }
        return ofText(printed.toString());
    }
}
