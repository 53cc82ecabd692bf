package io.hostplane.hostedcluster.addon.scheduling.serving;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.scheduling.SizeClass;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlaceholderLimitsTest {
    @Test
    void theStandingPairsOfASize() {
        assertThat(spares(100)).hasSize(100);
        assertThatThrownBy(() -> spares(101)).hasMessageContaining("Make it 100 or fewer");
    }

    private static List<Deployment> spares(int count) {
        String size = "{\"name\": \"small\", \"criteria\": {\"from\": 0}, \"management\": {\"placeholders\": %d}}";
        return new Placeholders("pause", List.of())
                .spares(new KubernetesSerialization().unmarshal(size.formatted(count), SizeClass.class));
    }
}
