package io.hostplane.common.controller;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ActivityLimitsTest {
    @Test
    void theFailingResources() {
        Activity activity = new Activity();
        IntConsumer fail = number -> activity.failed(new Activity.Failure("", "cluster-" + number, "It has failed."));

        IntStream.range(0, 20).forEach(fail);
        fail.accept(19);
        assertThat(activity.failures())
                .extracting(Activity.Failure::cluster)
                .hasSize(20)
                .endsWith("cluster-0");

        fail.accept(20);
        assertThat(activity.failures())
                .extracting(Activity.Failure::cluster)
                .hasSize(20)
                .startsWith("cluster-20")
                .endsWith("cluster-1");
    }
}
