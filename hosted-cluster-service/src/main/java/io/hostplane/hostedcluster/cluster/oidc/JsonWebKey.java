package io.hostplane.hostedcluster.cluster.oidc;

import static java.util.Objects.requireNonNull;

import io.hostplane.pki.Sha256;
import java.math.BigInteger;
import java.security.PublicKey;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.bouncycastle.util.BigIntegers;

/** A public key in the form of RFC 7518, section 6, with the ID that Kubernetes puts in the tokens that it signs. */
record JsonWebKey(Map<String, String> members) {
    private static final Map<Integer, String> ALGORITHMS_BY_CURVE_SIZE =
            Map.of(256, "ES256", 384, "ES384", 521, "ES512");

    static JsonWebKey of(PublicKey key) {
        Map<String, String> members =
                new HashMap<>(key instanceof ECPublicKey ec ? ecdsa(ec) : rsa((RSAPublicKey) key));
        members.put("use", "sig");
        members.put("kid", base64(HexFormat.of().parseHex(Sha256.of(key.getEncoded()))));
        return new JsonWebKey(Map.copyOf(members));
    }

    String id() {
        return requireNonNull(members.get("kid"));
    }

    String algorithm() {
        return requireNonNull(members.get("alg"));
    }

    private static Map<String, String> rsa(RSAPublicKey key) {
        return Map.of(
                "kty",
                "RSA",
                "alg",
                "RS256",
                "n",
                base64(BigIntegers.asUnsignedByteArray(key.getModulus())),
                "e",
                base64(BigIntegers.asUnsignedByteArray(key.getPublicExponent())));
    }

    private static Map<String, String> ecdsa(ECPublicKey key) {
        int bits = key.getParams().getCurve().getField().getFieldSize();
        String algorithm = ALGORITHMS_BY_CURVE_SIZE.get(bits);
        if (algorithm == null) {
            throw new IllegalArgumentException("holds a key on a curve other than P-256, P-384 and P-521");
        }
        return Map.ofEntries(
                Map.entry("kty", "EC"),
                Map.entry("alg", algorithm),
                Map.entry("crv", "P-" + bits),
                Map.entry("x", coordinate(key.getW().getAffineX(), bits)),
                Map.entry("y", coordinate(key.getW().getAffineY(), bits)));
    }

    /** A coordinate keeps its leading zeros. */
    private static String coordinate(BigInteger value, int bits) {
        return base64(BigIntegers.asUnsignedByteArray((bits + Byte.SIZE - 1) / Byte.SIZE, value));
    }

    private static String base64(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
