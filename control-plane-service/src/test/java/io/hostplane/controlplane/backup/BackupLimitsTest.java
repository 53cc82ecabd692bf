package io.hostplane.controlplane.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import io.hostplane.api.Schedule;
import io.hostplane.support.etcd.EtcdClient;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
        assertThatThrownBy(() -> readSnapshot(0, 1, longest + 1)).isInstanceOf(InvalidBackupException.class);
    }

    @Test
    void theLevelsOfASnapshot() throws IOException {
        assertThat(readSnapshot(32, 1, 0)).isEqualTo(9);
        assertThatThrownBy(() -> readSnapshot(33, 1, 0)).isInstanceOf(InvalidBackupException.class);
    }

    @Test
    void aSnapshotCannotGiveItsContentManyTimesOver() {
        assertThatThrownBy(() -> readSnapshot(0, 60_000, 1 << 20)).isInstanceOf(InvalidBackupException.class);
    }

    @Test
    void theObjectsOfABackup() {
        // Each has two quotes.
        TextNode large = new TextNode("x".repeat((4 << 20) - 5));
        assertThat(Definition.withinLimit(new TreeMap<>(Map.of("a", new TextNode("1"), "b", large)))
                        .omitted())
                .isEmpty();
        assertThat(Definition.withinLimit(
                        new TreeMap<>(Map.of("a", new TextNode("12"), "b", large, "c", new TextNode("3")))))
                .isEqualTo(new Definition.Saved(List.of("\"12\"", "\"3\""), List.of("b")));
    }

    @Test
    void theBackupsThatAreKept() {
        Instant start = Instant.parse("2030-01-01T00:00:00Z");
        List<BackupName> daily = IntStream.range(0, 8)
                .mapToObj(day -> new BackupName(start.plus(Duration.ofDays(day)), "a", false))
                .toList();
        List<BackupName> burst = IntStream.rangeClosed(1, 7)
                .mapToObj(hour -> new BackupName(daily.get(7).time().plus(Duration.ofHours(hour)), "a", false))
                .toList();

        assertThat(Backups.expired(daily, 7)).containsExactly(daily.get(0));
        assertThat(Backups.expired(daily, 1)).hasSize(7);
        assertThat(Backups.expired(Stream.concat(daily.stream(), burst.stream()).toList(), 7))
                .containsExactly(daily.get(0), daily.get(7));
    }

    @Test
    void aSchedule() {
        String longest = "1,".repeat(95) + "10 * * * *";

        assertThat(Schedule.of(longest, "It")).isPresent();
        assertThatThrownBy(() -> Schedule.of(longest.replaceFirst("1", "11"), "It"))
                .hasMessageContaining("cron's five fields");
    }

    @Test
    void theSizeOfASnapshot() throws IOException {
        try (FileChannel nowhere = FileChannel.open(Path.of("/dev/null"), StandardOpenOption.WRITE)) {
            assertThat(Snapshots.copy(zeros(4L << 30), nowhere)).isEqualTo(4L << 30);
            assertThatThrownBy(() -> Snapshots.copy(zeros((4L << 30) + 1), nowhere))
                    .isInstanceOf(InvalidBackupException.class)
                    .hasMessageContaining("is larger than 4 GiB");
        }
    }

    /** It leaves the reader's buffer as it is. */
    private static InputStream zeros(long count) {
        return new InputStream() {
            private long left = count;

            @Override
            public int read() {
                return read(new byte[1], 0, 1) < 0 ? -1 : 0;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                if (left == 0) {
                    return -1;
                }
                int given = (int) Math.min(left, length);
                left -= given;
                return given;
            }
        };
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
