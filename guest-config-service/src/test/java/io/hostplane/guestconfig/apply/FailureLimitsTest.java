package io.hostplane.guestconfig.apply;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.common.status.Problem;
import org.junit.jupiter.api.Test;

class FailureLimitsTest {
    @Test
    void theWordsOfEachGroup() {
        String longest = "word ".repeat(99) + "last.";
        GroupFailures failures = new GroupFailures();

        failures.run("whole", "", () -> {
            throw Problem.invalid(longest);
        });
        failures.run("cut", "", () -> {
            throw Problem.invalid(longest + "!");
        });

        assertThat(failures.combined().orElseThrow().message())
                .isEqualTo("[whole] %s [cut] %s (truncated)...".formatted(longest, longest));
    }
}
