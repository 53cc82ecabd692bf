package io.hostplane.client.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ManifestFileTest {
    private static final String YAML =
            "# Two\napiVersion: v1\nkind: Secret\nmetadata: {name: a}\n---\n\n---\napiVersion: v1 # Here\nkind: Secret\nmetadata: {name: b}\n";
    private static final String JSON = "{\"apiVersion\":\"v1\",\n\t\"kind\":\"Secret\",\"metadata\":{\"name\":\"%s\"}}";

    static Stream<byte[]> spellings() {
        return Stream.of(
                YAML.getBytes(UTF_8),
                ("\uFEFF" + YAML.replace("\n", "\r\n")).getBytes(UTF_8),
                ("\uFEFF" + YAML).getBytes(StandardCharsets.UTF_16LE),
                "\uFEFF{\"kind\":\"List\",\"items\":[%s,%s]}"
                        .formatted(JSON.formatted("a"), JSON.formatted("b"))
                        .getBytes(UTF_8),
                (JSON.formatted("a") + "\n" + JSON.formatted("b") + "\n").getBytes(UTF_8));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void everySpellingGivesTheSameObjects(byte[] file) {
        assertThat(ManifestFile.parse(file, "f"))
                .extracting(manifest -> manifest.object().toString())
                .containsExactly(
                        JSON.formatted("a").replaceAll("\\s", ""),
                        JSON.formatted("b").replaceAll("\\s", ""));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "name: b} | name: [b} | near line 10",
                "apiVersion: v1 # Here | apiversion: v1 | f, line 8: this is no object"
            })
    void aBrokenFileIsRefusedWithItsLine(String right, String wrong, String complaint) {
        assertThatThrownBy(() -> ManifestFile.parse(YAML.replace(right, wrong).getBytes(UTF_8), "f"))
                .hasMessageContaining(complaint);
    }

    @Test
    void brokenJsonIsToo() {
        assertThatThrownBy(() -> ManifestFile.parse("{\n\t\"kind\": \"Secret\",\n\t\"a\": 1,,\n}".getBytes(UTF_8), "f"))
                .hasMessageContaining("line 3");
    }
}
