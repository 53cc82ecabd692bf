package io.hostplane.bmac.plan;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class JsonLimitsTest {
    @Test
    void levels() {
        assertThat(JsonText.read("[".repeat(100) + "]".repeat(100))).isPresent();
        assertThat(JsonText.read("[".repeat(101) + "]".repeat(101))).isEmpty();
    }
}
