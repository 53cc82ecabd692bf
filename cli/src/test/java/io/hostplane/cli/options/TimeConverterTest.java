package io.hostplane.cli.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeConverterTest {
    private final TimeConverter converter = new TimeConverter();

    @ParameterizedTest
    @CsvSource({"90m, PT1H30M", "30D, PT720H", "' 1d 2h ', PT26H", "366d, PT8784H"})
    void ordinarySpellingsAreRead(String text, Duration time) {
        assertThat(converter.convert(text)).isEqualTo(time);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0s", "12", "-1h", "367d", "999999999d", "1w"})
    void othersAreRefusedWithAnExample(String text) {
        assertThatThrownBy(() -> converter.convert(text)).hasMessageContaining("such as 90m, 12h or 30d");
    }
}
