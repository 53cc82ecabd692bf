package io.hostplane.controlplane.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
    @ParameterizedTest
    @CsvSource({
        "'0 3 * * *', 2030-01-02T03:00:00Z",
        "' */15  * * * * ', 2030-01-01T12:15:00Z",
        "'0 0 * * sun', 2030-01-06T00:00:00Z",
        "@Daily, 2030-01-02T00:00:00Z",
        "OFF,",
        "'',"
    })
    void theNextIsInUtc(String text, Instant next) {
        assertThat(Schedule.of(text, "x").map(it -> it.firstAfter(Instant.parse("2030-01-01T12:00:00Z"))))
                .isEqualTo(Optional.ofNullable(next));
    }

    @ParameterizedTest
    @ValueSource(strings = {"daily", "* * * * * *", "61 * * * *", "0 0 30 2 *"})
    void whatNeverComesIsRefused(String text) {
        assertThatThrownBy(() -> Schedule.of(text, "The annotation"))
                .hasMessageStartingWith("The annotation holds '" + text);
    }
}
