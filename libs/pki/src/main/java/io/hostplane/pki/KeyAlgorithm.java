package io.hostplane.pki;

import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.RSAKeyGenParameterSpec;

/** The kinds of key that Hostplane makes. */
public enum KeyAlgorithm {
    ECDSA_P256("EC", new ECGenParameterSpec("secp256r1")),
    RSA_2048("RSA", new RSAKeyGenParameterSpec(2048, RSAKeyGenParameterSpec.F4)),
    RSA_3072("RSA", new RSAKeyGenParameterSpec(3072, RSAKeyGenParameterSpec.F4)),
    RSA_4096("RSA", new RSAKeyGenParameterSpec(4096, RSAKeyGenParameterSpec.F4));

    private final String family;

    @SuppressWarnings("ImmutableEnumChecker") // Both parameter classes are immutable.
    private final AlgorithmParameterSpec parameters;

    KeyAlgorithm(String family, AlgorithmParameterSpec parameters) {
        this.family = family;
        this.parameters = parameters;
    }

    public boolean isRsa() {
        return family.equals("RSA");
    }

    public KeyPair generate() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(family);
            generator.initialize(parameters);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK cannot make " + this + " keys", e);
        }
    }
}
