package io.hostplane.hostedcluster.addon.scheduling.sizing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Quantity;
import io.hostplane.api.scheduling.SizeClass;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SizeLimitsTest {
    @Test
    void theNamesInAResourceRequest() {
        assertThat(effects(63)).hasSize(1);
        assertThatThrownBy(() -> effects(64)).hasMessageContaining("in 63 characters in all");
    }

    private static Map<String, String> effects(int length) {
        SizeClass.Request request =
                new SizeClass.Request("etcd", "c".repeat(length - "etcd.".length()), new Quantity("1Gi"), null);
        return SizeEffects.of(new SizeClass(
                "small",
                new SizeClass.Criteria(0, null),
                new SizeClass.Effects(null, null, null, null, List.of(request), null, null, null),
                null,
                null));
    }
}
