package io.hostplane.controlplane.backup;

import static io.hostplane.controlplane.backup.Forgeries.KEY;
import static io.hostplane.controlplane.backup.Forgeries.MANIFEST;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.support.etcd.EtcdClient;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ArchiveTest {
    /** Of three chunks. */
    private static final byte[] SAMPLE = write(List.of(entry("a", random(150_000), false)));

    private static EtcdClient.Entry entry(String key, byte[] value, boolean leased) {
        return new EtcdClient.Entry(key.getBytes(UTF_8), value, leased);
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    private static byte[] write(List<EtcdClient.Entry> entries) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            Archive.write(bytes, KEY, MANIFEST, entries::forEach);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static List<EtcdClient.Entry> read(byte[] archive, String... keys) throws IOException {
        Collected collected = new Collected();
        assertThat(Archive.read(new ByteArrayInputStream(archive), List.of(keys), Optional.of(collected)))
                .isEqualTo(MANIFEST);
        return collected.entries;
    }

    @Property(seed = "1", tries = 60)
    void whatIsWrittenIsRead(@ForAll @IntRange(max = 140_000) int length, @ForAll boolean leased) throws IOException {
        List<EtcdClient.Entry> entries =
                List.of(entry("pods/é", random(length), leased), entry("empty", new byte[0], false));

        assertThat(read(write(entries), "a later key", KEY))
                .usingRecursiveComparison()
                .withEqualsForType(Arrays::equals, byte[].class)
                .isEqualTo(entries);
    }

    @Property(seed = "2", tries = 60)
    void aChangedBitAndAMissingEndAreNoticed(@ForAll @IntRange(max = 150_100) int at) {
        byte[] changed = SAMPLE.clone();
        changed[at] ^= 1;

        assertThatThrownBy(() -> read(changed, KEY)).isInstanceOf(InvalidBackupException.class);
        assertThatThrownBy(() -> read(Arrays.copyOf(SAMPLE, at), KEY)).isInstanceOf(InvalidBackupException.class);
    }

    @Test
    void eachRefusalSaysWhy() {
        byte[] later = SAMPLE.clone();
        later[19] = 2;

        assertThatThrownBy(() -> read(Arrays.copyOf(SAMPLE, 60 + 65_552), KEY))
                .as("At a chunk's end")
                .hasMessageContaining("cut short");
        assertThatThrownBy(() -> read(Arrays.copyOf(SAMPLE, SAMPLE.length + 1), KEY))
                .hasMessageContaining("damaged");
        assertThatThrownBy(() -> read(SAMPLE, "another key")).hasMessageContaining("hostplane.backup.earlier-keys");
        assertThatThrownBy(() -> read(later, KEY)).hasMessageContaining("has format 2");
        assertThatThrownBy(() -> read(random(100), KEY)).hasMessageContaining("is no backup");
    }

    @Test
    void formatOneIsRead() throws IOException {
        byte[] stored = Base64.getMimeDecoder().decode("""
                aG9zdHBsYW5lLWJhY2t1cAAAAAES4QjY4/0tNAWP0ChiFhVj1SSulO1k28aZrZx12ztVdtn4q7ddLzy9Byqw1wJiMB5xemhptF/T
                Xo142wM+9RR8FeCrotG2OoPdK8QTG3U6R+FkhefoBns0TJ0Thiqjizat2C7jLXAYBs+rhKnW+rmy/h2YlqfeYnNEWYuFnReBgLHF
                3E0bo1bR00HD9fv/sqPVrvINrk8rcnuErUQrzS81Gtql003rfop9ABK65QyHCe8kU9jWJS5CWi0aWtSyfmbTVTXL488JLuas6hFP
                XnhNlhWOgEm2Lvlx8l4XrT1Zjm/rIkiGP4eYXmz2XDIxDd1MEAyRxaBvahDHOeg=
                """);

        assertThat(read(stored, KEY))
                .usingRecursiveComparison()
                .isEqualTo(List.of(
                        entry("pods/a", "lasting".getBytes(UTF_8), false),
                        entry("events/b", "leased".getBytes(UTF_8), true)));
    }

    private static final class Collected implements Contents {
        final List<EtcdClient.Entry> entries = new ArrayList<>();

        @Override
        public void put(EtcdClient.Entry entry) {
            entries.add(entry);
        }

        @Override
        public void delete(byte[] key) {
            throw new AssertionError("A backup has no history");
        }
    }
}
