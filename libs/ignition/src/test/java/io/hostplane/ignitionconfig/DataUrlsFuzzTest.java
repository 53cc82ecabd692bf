package io.hostplane.ignitionconfig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

class DataUrlsFuzzTest {
    static Stream<byte[]> seeds() {
        return Stream.of("data:,a%20b+é", "data:text/plain;charset=utf-8;base64,dGV4 dA%3D=", "data:,%")
                .map(text -> text.getBytes(UTF_8));
    }

    @MethodSource("seeds")
    @FuzzTest
    void contentSurvivesAndNoUrlFails(byte[] input) {
        assertThat(DataUrls.decode(DataUrls.of(input)).orElseThrow()).isEqualTo(input);
        DataUrls.decode(new String(input, UTF_8))
                .ifPresent(content -> assertThat(content.length).isLessThanOrEqualTo(3 * input.length));
    }
}
