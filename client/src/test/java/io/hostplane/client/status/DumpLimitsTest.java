package io.hostplane.client.status;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DumpLimitsTest {
    @Test
    void theLinesOfALocalControlPlanesLog() {
        String longest = IntStream.range(0, 2000).mapToObj(line -> line + "\n").collect(joining());

        assertThat(ClusterDump.tail(longest)).isEqualTo(longest);
        assertThat(ClusterDump.tail("oldest\n" + longest)).isEqualTo(longest);
    }
}
