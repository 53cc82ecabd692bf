package io.hostplane.client.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ManifestFileLimitsTest {
    private static final String SECRET = "{\"apiVersion\":\"v1\",\"kind\":\"Secret\",\"metadata\":{\"name\":\"a\"}}";

    @Test
    void aFile() {
        String longest = SECRET + " ".repeat((3 << 20) - SECRET.length());

        assertThat(ManifestFile.parse(longest.getBytes(UTF_8), "f")).hasSize(1);
        assertThatThrownBy(() -> ManifestFile.parse((longest + " ").getBytes(UTF_8), "f"))
                .hasMessageContaining("more than 3 MiB");
    }

    @Test
    void aFileOfThatSizeMakesNoHugeTree() {
        byte[] dense = ("[" + "{},".repeat((1 << 20) - 2) + "{}]").getBytes(UTF_8);

        assertThatThrownBy(() -> ManifestFile.parse(dense, "f")).hasMessageContaining("more than 300000 tokens");
    }
}
