package io.hostplane.controlplane.backup;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

class SnapshotFuzzTest {
    static Stream<byte[]> seeds() {
        return Stream.of(Forgeries.database(0, 1, 3), Forgeries.database(2, 3, 0));
    }

    @MethodSource("seeds")
    @FuzzTest
    void aDatabaseWithTheRightChecksumIsReadOrRefused(byte[] input) throws IOException {
        try {
            assertThat(Forgeries.readSnapshot(input, Contents.IGNORED)).isNotNegative();
        } catch (InvalidBackupException refused) {
            assertThat(refused.getMessage()).isNotEmpty();
        }
    }
}
