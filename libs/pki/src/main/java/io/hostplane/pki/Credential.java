package io.hostplane.pki;

import static java.util.stream.Collectors.joining;

import java.security.KeyPair;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.List;

/**
 * A private key and its certificate: a CA, or a leaf.
 *
 * @param bundle the key's own certificate, and any that were stored with it
 */
public record Credential(KeyPair key, X509Certificate certificate, List<X509Certificate> bundle) {
    /** Throws {@link InvalidPemException} unless one of the certificates belongs to the key. */
    public static Credential read(String certificatesPem, String keyPem) {
        KeyPair key = Pem.readKey(keyPem);
        List<X509Certificate> bundle = Pem.readCertificates(certificatesPem);
        X509Certificate own = bundle.stream()
                .filter(certificate -> Arrays.equals(
                        certificate.getPublicKey().getEncoded(), key.getPublic().getEncoded()))
                .findFirst()
                .orElseThrow(() -> new InvalidPemException("holds no certificate for its key"));
        return new Credential(key, own, bundle);
    }

    public boolean isAuthority() {
        return certificate.getBasicConstraints() >= 0;
    }

    public String certificatePem() {
        return Pem.write(certificate);
    }

    public String bundlePem() {
        return bundle.stream().map(Pem::write).collect(joining());
    }

    public String keyPem() {
        return Pem.write(key);
    }

    @Override
    public String toString() {
        return certificate.getSubjectX500Principal().getName();
    }
}
