package io.hostplane.hostedcluster.addon.ingress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.hostedcluster.fleet.SharedIngressProperties;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RouterLimitsTest {
    @Test
    void theConfiguration() {
        RouterObjects objects = new RouterObjects(
                new SharedIngressProperties(true, "haproxy", 1, SharedIngressProperties.ServiceType.NODE_PORT), false);
        String half = "a".repeat(500_000);

        assertThat(objects.configMap(Map.of("a", half, "b", half)).getData()).hasSize(2);
        assertThatThrownBy(() -> objects.configMap(Map.of("a", half, "b", half + "a")))
                .hasMessageContaining("stays as it was");
    }
}
