package io.hostplane.common.remote;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Pki;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.util.Base64;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** The inside of a kubeconfig's PEM, which changes to base64 would hardly reach. */
class ClientKeysFuzzTest {
    private static final Pki PKI = Pki.withDefaults(Clock.systemUTC());
    private static final Credential CLIENT = PKI.newAuthority("client");
    private static final String CERTIFICATE = CLIENT.certificatePem();
    private static final String KEY = CLIENT.keyPem();

    static Stream<byte[]> seeds() throws GeneralSecurityException {
        return Stream.of(
                CLIENT.certificate().getEncoded(),
                CLIENT.key().getPrivate().getEncoded(),
                Base64.getMimeDecoder().decode(KEY.replaceAll("-----.*-----", "")));
    }

    @MethodSource("seeds")
    @FuzzTest
    void asACertificateAndAsAKeyItIsUsedOrRefused(byte[] input) {
        use(block("CERTIFICATE", input), KEY);
        Stream.of("PRIVATE KEY", "EC PRIVATE KEY", "RSA PRIVATE KEY")
                .forEach(type -> use(CERTIFICATE, block(type, input)));
    }

    private static void use(String certificate, String key) {
        Access access = new Access(
                "https://a.test",
                Optional.of(certificate),
                Optional.of(certificate),
                Optional.of(key),
                Optional.empty());
        try {
            assertThat(access.tls()).isNotNull();
        } catch (Problem refused) {
            assertThat(refused.message()).contains("unusable certificate or key");
        }
    }

    private static String block(String type, byte[] der) {
        return "-----BEGIN %s-----\n%s\n-----END %s-----\n"
                .formatted(type, Base64.getMimeEncoder().encodeToString(der), type);
    }
}
