package io.hostplane.hostedcluster.oidc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class OidcPropertiesTest {
    @ParameterizedTest
    @CsvSource({
        "bucket, s3://oidc",
        "region, us east",
        "access-key-id, ''",
        "secret-access-key, ${UNSET}",
        "endpoint, minio:9000",
        "endpoint, https://user:hush@s3.test",
        "public-url, /oidc",
        "check-interval, 10"
    })
    void aWrongValueIsRefusedByName(String name, String value) {
        assertThatThrownBy(() -> bind(name, value))
                .rootCause()
                .hasMessageContaining("hostplane.oidc." + name)
                .hasMessageNotContaining("hush");
    }

    @Test
    void theSecretLosesItsLineEndAndIsNeverPrinted() {
        OidcProperties properties = bind("secret-access-key", "hush\n");

        assertThat(properties.settings().key().secret()).isEqualTo("hush");
        assertThat(properties.toString()).doesNotContain("hush");
    }

    private static OidcProperties bind(String name, String value) {
        Map<String, String> properties =
                new HashMap<>(Map.of("bucket", "oidc", "access-key-id", "id", "secret-access-key", "hush"));
        properties.put(name, value);
        return new Binder(new MapConfigurationPropertySource(properties)).bindOrCreate("", OidcProperties.class);
    }
}
