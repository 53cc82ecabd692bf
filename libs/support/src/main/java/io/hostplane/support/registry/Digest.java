package io.hostplane.support.registry;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The address of some content, such as {@code sha256:4c53...}. */
record Digest(String text) {
    static final String SYNTAX = "sha256:[0-9a-f]{64}|sha512:[0-9a-f]{128}";

    Digest {
        if (!text.matches(SYNTAX)) {
            throw LookupFailure.unusable("its manifest has a digest that is neither sha256 nor sha512. Push it again.");
        }
    }

    static Digest of(byte[] content) {
        return new Digest("sha256:" + HexFormat.of().formatHex(hash("SHA-256").digest(content)));
    }

    MessageDigest newHash() {
        return hash(text.startsWith("sha256") ? "SHA-256" : "SHA-512");
    }

    byte[] verified(byte[] content) {
        MessageDigest hash = newHash();
        hash.update(content);
        verify(hash);
        return content;
    }

    void verify(MessageDigest hash) {
        if (!text.endsWith(":" + HexFormat.of().formatHex(hash.digest()))) {
            throw LookupFailure.unavailable("what the registry sent for " + text
                    + " does not match that digest. Push or mirror the image again.");
        }
    }

    private static MessageDigest hash(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
