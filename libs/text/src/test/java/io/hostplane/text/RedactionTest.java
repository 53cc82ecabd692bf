package io.hostplane.text;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedactionTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String SECRET = "Zm9vYmFy1234";

    static Stream<String> leaks() throws IOException {
        Secret secret = new SecretBuilder()
                .withNewMetadata()
                .withNamespace("ns")
                .withName("name")
                .endMetadata()
                .withType("Opaque")
                .addToData("a.b", "AA==")
                .addToData("entry", SECRET)
                .build();
        return Stream.of(
                "-----BEGIN EC PRIVATE KEY-----\r\nAAAA\r\n" + SECRET + "\r\n-----END EC PRIVATE KEY-----",
                "cut short: -----BEGIN PRIVATE KEY-----\n" + SECRET,
                "got LS0tLS1CRUdJTiBFQyBQUklWQVRF" + SECRET,
                "jwt eyJhbGciOiJSUzI1NiJ9.e30." + SECRET,
                "Authorization: Bearer " + SECRET,
                "    token: " + SECRET,
                "client-key-data: \"" + SECRET + "\"",
                "{\"name\":\"key-1\",\"secret\":\"" + SECRET + "\"}",
                secret.toString(),
                JSON.writeValueAsString(secret));
    }

    @ParameterizedTest
    @MethodSource("leaks")
    void removesItFromTextAndFromAJsonLineThatStaysValid(String leak) throws IOException {
        String line = Redaction.redact(JSON.writeValueAsString(Map.of("message", leak)));

        assertThat(Redaction.redact(leak)).doesNotContain(SECRET).contains("[redacted]");
        assertThat(JSON.readTree(line).path("message").asText())
                .doesNotContain(SECRET)
                .contains("[redacted]");
    }

    @Test
    void removesABootstrapToken() {
        assertThat(Redaction.redact("joined with abcdef.0123456789abcdef."))
                .isEqualTo("joined with abcdef.[redacted].");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Secret clusters/pull-secret, which spec.pullSecret names, does not exist. Create it.",
                "Applied Secret clusters-demo/kas-service-account-keys",
                "spec.secretEncryption.aescbc.activeKey.name is missing.",
                "Kubernetes v1.33.4 is not installed in /home/Ann/.cache/hostplane/programs/v1.33.4",
                "at io.fabric8.kubernetes.client.utils.TokenRefreshInterceptor.before(TokenRefreshInterceptor.java:77)"
            })
    void leavesOrdinaryMessagesAlone(String message) {
        assertThat(Redaction.redact(message)).isEqualTo(message);
    }
}
