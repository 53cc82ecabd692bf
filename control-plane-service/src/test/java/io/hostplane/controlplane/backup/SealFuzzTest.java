package io.hostplane.controlplane.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

class SealFuzzTest {
    private static final byte[] CONTENT = "content".getBytes(UTF_8);

    static Stream<byte[]> seeds() throws IOException {
        return Stream.of(Forgeries.sealed(CONTENT));
    }

    @MethodSource("seeds")
    @FuzzTest
    void whatWasSealedIsOpenedAndNothingElse(byte[] input) throws IOException {
        assertThat(Forgeries.opened(Forgeries.sealed(input))).isEqualTo(input);
        try {
            assertThat(Forgeries.opened(input)).isEqualTo(CONTENT);
        } catch (InvalidBackupException refused) {
            assertThat(refused.getMessage()).isNotEmpty();
        }
    }
}
