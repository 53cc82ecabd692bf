package io.hostplane.controlplane.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.pki.Sha256;
import io.hostplane.support.etcd.EtcdClient;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Backups and snapshots of any content, with the seal and the checksum that let it reach the readers. */
final class Forgeries {
    static final String KEY = "the key of the archives of these tests";
    static final BackupManifest MANIFEST = new BackupManifest(
            "id",
            Instant.parse("2030-01-01T00:00:00Z"),
            "kube-apiserver:v1.34.3",
            List.of("172.31.0.0/16"),
            7,
            Map.of("root-ca", Map.of("ca.key", "a2V5")),
            Origin.UNKNOWN);

    private static final int PAGE = 128;
    private static final int FIRST_OF_KEYS = 3;

    private Forgeries() {}

    static byte[] archive(BackupManifest manifest, List<EtcdClient.Entry> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Archive.write(bytes, KEY, manifest, entries::forEach);
        return bytes.toByteArray();
    }

    static byte[] sealed(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream seal = BackupCipher.encrypting(bytes, KEY)) {
            seal.write(content);
        }
        return bytes.toByteArray();
    }

    static byte[] opened(byte[] sealed) throws IOException {
        return BackupCipher.decrypting(new ByteArrayInputStream(sealed), List.of(KEY))
                .readAllBytes();
    }

    static BackupManifest read(byte[] archive, Contents contents) throws IOException {
        return Archive.read(new ByteArrayInputStream(archive), List.of(KEY), Optional.of(contents));
    }

    /** A database whose bucket "key" has so many branches above one leaf, which lists one change so many times. */
    static byte[] database(int branches, int copies, int valueLength) {
        byte[] key = "/registry/a".getBytes(UTF_8);
        int leaf = (FIRST_OF_KEYS + branches) * PAGE;
        int change = leaf + 16 + 16 * copies;
        int messageLength = 2 + key.length + 5 + valueLength;
        ByteBuffer file = ByteBuffer.allocate(change + 17 + messageLength).order(ByteOrder.LITTLE_ENDIAN);
        file.putInt(16, 0xED0CDAED).putInt(24, PAGE).putLong(32, 2).putLong(64, 1);
        page(file, 2 * PAGE, 2, 1).putInt(1).putInt(16).putInt(3).putInt(16);
        file.put("key".getBytes(UTF_8)).putLong(FIRST_OF_KEYS);
        for (int number = FIRST_OF_KEYS; number < FIRST_OF_KEYS + branches; number++) {
            page(file, number * PAGE, 1, 1).putLong(0).putLong(number + 1);
        }
        page(file, leaf, 2, copies);
        while (file.position() < change) {
            int distance = change - file.position();
            file.putInt(0).putInt(distance).putInt(17).putInt(messageLength);
        }
        file.put(change + 7, (byte) 9).position(change + 17);
        file.put((byte) 0x0A).put((byte) key.length).put(key).put((byte) 0x2A);
        for (int shift = 0; shift < 28; shift += 7) {
            file.put((byte) (((valueLength >> shift) & 0x7F) | (shift < 21 ? 0x80 : 0)));
        }
        return file.array();
    }

    /** Reads the database as a snapshot, and returns its revision. */
    static long readSnapshot(byte[] database, Contents contents) throws IOException {
        byte[] padding = new byte[Math.max(4096, (database.length + 511) / 512 * 512) - database.length];
        MessageDigest checksum = Sha256.digest();
        checksum.update(database);
        try (FileChannel file = FileChannel.open(
                Files.createTempFile("snapshot-", ".db"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            OutputStream out = Channels.newOutputStream(file);
            out.write(database);
            out.write(padding);
            out.write(checksum.digest(padding));
            return new SnapshotFile(file).read(contents);
        }
    }

    private static ByteBuffer page(ByteBuffer file, int at, int type, int count) {
        return file.putShort(at + 8, (short) type)
                .putShort(at + 10, (short) count)
                .position(at + 16);
    }
}
