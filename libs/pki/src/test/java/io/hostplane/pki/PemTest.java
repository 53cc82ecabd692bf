package io.hostplane.pki;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringWriter;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Clock;
import java.util.List;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.util.io.pem.PemObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PemTest {
    private static final Pki PKI = Pki.withDefaults(Clock.systemUTC());

    private static String pem(Object content) throws IOException {
        StringWriter text = new StringWriter();
        try (JcaPEMWriter writer = new JcaPEMWriter(text)) {
            writer.writeObject(content);
        }
        return text.toString();
    }

    @ParameterizedTest
    @CsvSource({"ECDSA_P256, EC PRIVATE KEY", "RSA_2048, RSA PRIVATE KEY"})
    void readsTheTraditionalFormAndPkcs8(KeyAlgorithm algorithm, String header) throws IOException {
        KeyPair key = algorithm.generate();
        String traditional = Pem.write(key);
        String pkcs8 = pem(new PemObject("PRIVATE KEY", key.getPrivate().getEncoded()));

        assertThat(traditional).startsWith("-----BEGIN " + header + "-----\n");
        for (String text : List.of(traditional, pkcs8)) {
            assertThat(Pem.readKey(text).getPublic()).isEqualTo(key.getPublic());
            assertThat(Pem.write(Pem.readKey(text))).isEqualTo(traditional);
        }
    }

    @Test
    void findsTheKeyAndItsCertificateInABundleAsWindowsAndOpensslSaveIt() {
        Credential authority = PKI.newAuthority("ca");
        Credential leaf = PKI.issue(Identity.client("user"), authority);
        String parameters = "-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----\n";
        String bundle = "\uFEFF"
                + (authority.certificatePem() + "subject=CN = user\n\n" + leaf.certificatePem() + parameters
                                + leaf.keyPem())
                        .replace("\n", " \r\n  ");

        Credential read = Credential.read(bundle, bundle);

        assertThat(read.certificate()).isEqualTo(leaf.certificate());
        assertThat(read.bundle()).containsExactly(authority.certificate(), leaf.certificate());
    }

    @Test
    void saysWhatIsWrongWithoutQuotingTheInput() throws Exception {
        Credential authority = PKI.newAuthority("ca");
        String key = authority.keyPem();
        String ed25519 = pem(new PemObject(
                "PRIVATE KEY",
                KeyPairGenerator.getInstance("Ed25519")
                        .generateKeyPair()
                        .getPrivate()
                        .getEncoded()));

        assertThatThrownBy(() -> Pem.readKey("hunter2")).hasMessage("holds no PEM private key");
        assertThatThrownBy(() -> Pem.readKey(key.substring(0, 100)))
                .hasMessage("holds a damaged or unknown PEM block, number 1")
                .hasNoCause();
        assertThatThrownBy(() -> Pem.readKey(ed25519)).hasMessage("holds a key that is neither RSA nor ECDSA");
        assertThatThrownBy(() -> Pem.readKey("x".repeat((1 << 20) + 1))).hasMessage("is larger than 1 MiB");
        assertThatThrownBy(() -> Credential.read(PKI.newAuthority("other").certificatePem(), key))
                .hasMessage("holds no certificate for its key");
        assertThat(authority).hasToString("CN=ca");
    }
}
