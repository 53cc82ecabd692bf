package io.hostplane.controlplane.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.common.etcd.EtcdClient;
import java.io.IOException;
import java.util.Collections;
import org.junit.jupiter.api.Test;

class BackupLimitsTest {
    @Test
    void aValueOfABackup() throws IOException {
        assertThat(Forgeries.read(archive(1, 16 << 20), Contents.IGNORED)).isEqualTo(Forgeries.MANIFEST);
        assertThatThrownBy(() -> Forgeries.read(archive(1, (16 << 20) + 1), Contents.IGNORED))
                .hasMessageContaining("more than 16 MiB");
    }

    @Test
    void aBackupLargerThanTheHeapIsStreamed() throws IOException {
        assertThat(Forgeries.read(archive(100, 1 << 20), Contents.IGNORED)).isEqualTo(Forgeries.MANIFEST);
    }

    @Test
    void aChangeInASnapshot() throws IOException {
        // Its key, and the fields' tags and lengths, count too.
        int longest = (16 << 20) - 18;

        assertThat(readSnapshot(0, 1, longest)).isEqualTo(9);
        assertThatThrownBy(() -> readSnapshot(0, 1, longest + 1)).isInstanceOf(Unusable.class);
    }

    @Test
    void theLevelsOfASnapshot() throws IOException {
        assertThat(readSnapshot(32, 1, 0)).isEqualTo(9);
        assertThatThrownBy(() -> readSnapshot(33, 1, 0)).isInstanceOf(Unusable.class);
    }

    @Test
    void aSnapshotCannotGiveItsContentManyTimesOver() {
        assertThatThrownBy(() -> readSnapshot(0, 60_000, 1 << 20)).isInstanceOf(Unusable.class);
    }

    @Test
    void aSchedule() {
        String longest = "1,".repeat(95) + "10 * * * *";

        assertThat(Schedule.of(longest, "It")).isPresent();
        assertThatThrownBy(() -> Schedule.of(longest.replaceFirst("1", "11"), "It"))
                .hasMessageContaining("cron's five fields");
    }

    private static byte[] archive(int entries, int valueLength) throws IOException {
        return Forgeries.archive(
                Forgeries.MANIFEST,
                Collections.nCopies(entries, new EtcdClient.Entry(new byte[1], new byte[valueLength], false)));
    }

    private static long readSnapshot(int branches, int copies, int valueLength) throws IOException {
        return Forgeries.readSnapshot(Forgeries.database(branches, copies, valueLength), Contents.IGNORED);
    }
}
