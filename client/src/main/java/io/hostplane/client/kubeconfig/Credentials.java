package io.hostplane.client.kubeconfig;

import io.hostplane.client.ClientException;
import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Pem;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.security.interfaces.EdECPublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The credentials that are presented to the server.
 *
 * @param authorization the value of the Authorization header
 */
record Credentials(Optional<String> authorization, Optional<Certificate> certificate, Instant expiry) {
    static final String BEARER = "Bearer ";

    /** A client certificate, followed by its intermediates. */
    record Certificate(List<X509Certificate> chain, PrivateKey key) {
        static Certificate read(String chainPem, String keyPem, Function<String, ClientException> wrong) {
            try {
                List<X509Certificate> chain = Pem.readCertificates(chainPem);
                PublicKey certified = chain.get(0).getPublicKey();
                return (certified instanceof EdECPublicKey
                                ? edwardsKey(keyPem, certified)
                                : usualKey(keyPem, certified))
                        .map(key -> new Certificate(chain, key))
                        .orElseThrow(
                                () -> wrong.apply("has a client key that does not belong to its client certificate."));
            } catch (InvalidPemException e) {
                throw wrong.apply("has a client certificate or key that %s.".formatted(e.getMessage()));
            }
        }

        private static Optional<PrivateKey> usualKey(String pem, PublicKey certified) {
            return Optional.of(Pem.readKey(pem))
                    .filter(key -> Arrays.equals(key.getPublic().getEncoded(), certified.getEncoded()))
                    .map(KeyPair::getPrivate);
        }

        /** Reads an Edwards-curve key, because {@link Pem} reads only the kinds of key with which Hostplane signs certificates. */
        private static Optional<PrivateKey> edwardsKey(String pem, PublicKey certified) {
            String base64 = pem.replaceFirst("(?s).*?-----BEGIN PRIVATE KEY-----(.*?)-----END.*", "$1");
            try {
                PrivateKey key = KeyFactory.getInstance("EdDSA")
                        .generatePrivate(
                                new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(base64)));
                Signature proof = Signature.getInstance("EdDSA");
                proof.initSign(key);
                proof.update(certified.getEncoded());
                byte[] signature = proof.sign();
                proof.initVerify(certified);
                proof.update(certified.getEncoded());
                return proof.verify(signature) ? Optional.of(key) : Optional.empty();
            } catch (GeneralSecurityException | IllegalArgumentException e) {
                return Optional.empty();
            }
        }
    }

    static String bearer(String token, Function<String, ClientException> wrong) {
        if (token.isBlank() || !fitsInHeader(token.strip())) {
            throw wrong.apply("has a token that is empty, or is not printable ASCII.");
        }
        return BEARER + token.strip();
    }

    /** Checks a header's value. The JDK would send unfit characters as question marks, or quote the value in an exception. */
    static boolean fitsInHeader(String value) {
        return value.matches("[ -~]*");
    }

    @Override
    public String toString() {
        return "Credentials";
    }
}
