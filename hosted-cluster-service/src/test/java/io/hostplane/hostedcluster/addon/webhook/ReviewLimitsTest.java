package io.hostplane.hostedcluster.addon.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReviewLimitsTest {
    private static final int LONGEST = 7 << 20;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBody(boolean statesItsLength) throws IOException {
        assertThat(isRead(" ".repeat(LONGEST - 2) + "{}", statesItsLength)).isTrue();
        assertThat(isRead(" ".repeat(LONGEST - 1) + "{}", statesItsLength)).isFalse();
    }

    @Test
    void itsTokens() throws IOException {
        assertThat(isRead("[" + "{},".repeat(149_998) + "{}]", true)).isTrue();
        assertThat(isRead("[" + "{},".repeat(149_999) + "1]", true)).isFalse();
        assertThat(isRead("[" + "{},".repeat(LONGEST / 3 - 1) + "1]", true)).isFalse();
    }

    private static boolean isRead(String body, boolean statesItsLength) throws IOException {
        return !ReviewServlet.read(statesItsLength ? body.length() : -1, new ByteArrayInputStream(body.getBytes(UTF_8)))
                .isMissingNode();
    }
}
