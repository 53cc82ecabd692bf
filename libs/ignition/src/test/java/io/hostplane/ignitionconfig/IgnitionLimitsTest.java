package io.hostplane.ignitionconfig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class IgnitionLimitsTest {
    private static final String VERSION = "ignition: {version: 3.3.0}\n";

    @Test
    void documents() {
        assertLimit(100, count -> ("---\n" + VERSION).repeat(count), "more than 100 documents");
    }

    @Test
    void aPath() {
        assertLimit(
                4095,
                length -> VERSION
                        + "storage: {files: [{path: %s}]}".formatted("/a".repeat(2000) + "a".repeat(length - 4000)),
                "more than 4095 characters");
    }

    @Test
    void aLineOfAUnit() {
        assertLimit(
                2047,
                bytes -> VERSION
                        + "systemd: {units: [{name: a.service, contents: '#%s'}]}".formatted("a".repeat(bytes - 1)),
                "more than 2047 bytes");
    }

    private static void assertLimit(int limit, IntFunction<String> text, String complaint) {
        assertThat(IgnitionConfigs.read(text.apply(limit), "the file")).isNotEmpty();
        assertThatThrownBy(() -> IgnitionConfigs.read(text.apply(limit + 1), "the file"))
                .isInstanceOf(InvalidIgnitionException.class)
                .hasMessageContaining(complaint);
    }
}
