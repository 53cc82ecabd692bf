package io.hostplane.api.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class NetworkLimitsTest {
    @Test
    void aNodesRange() {
        assertThat(nodePrefix("10.0.0.0/8", 24)).isEqualTo(24);
        assertThatThrownBy(() -> nodePrefix("10.0.0.0/8", 25)).hasMessageContaining("must be from 8 to 24");
        assertThat(nodePrefix("fd00::/48", 64)).isEqualTo(64);
        assertThatThrownBy(() -> nodePrefix("fd00::/48", 65)).hasMessageContaining("must be from 48 to 64");
    }

    private static int nodePrefix(String pods, int hostPrefix) {
        return NetworksTest.networks(pods, "172.31.0.0/16", hostPrefix)
                .pods()
                .get(0)
                .nodePrefix();
    }
}
