package io.hostplane.hostedcluster.cluster.oidc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.common.management.ManagementSettings;
import io.hostplane.common.release.Egress;
import io.hostplane.support.aws.Buckets;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import software.amazon.awssdk.services.s3.S3Client;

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

    @ParameterizedTest
    @CsvSource({
        "eu-west-1,  https://oidc.s3.eu-west-1.amazonaws.com/k",
        "cn-north-1, https://oidc.s3.cn-north-1.amazonaws.com.cn/k"
    })
    void aRegionHasItsPartitionsEndpoint(String region, String url) {
        try (S3Client s3 = Buckets.builder(bind("region", region).settings(), new Egress(() -> ManagementSettings.NONE))
                .build()) {
            // This makes no request.
            assertThat(s3.utilities().getUrl(object -> object.bucket("oidc").key("k")))
                    .hasToString(url);
        }
    }

    private static OidcProperties bind(String name, String value) {
        Map<String, String> properties =
                new HashMap<>(Map.of("bucket", "oidc", "access-key-id", "id", "secret-access-key", "hush"));
        properties.put(name, value);
        return new Binder(new MapConfigurationPropertySource(properties)).bindOrCreate("", OidcProperties.class);
    }
}
