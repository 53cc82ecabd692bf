package io.hostplane.controlplane.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.pki.Sha256;
import io.hostplane.support.etcd.EtcdClient;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.security.MessageDigest;
import java.util.Arrays;

/** Reads what {@code etcdctl snapshot save} writes: a bbolt database, whose bucket "key" has each change by its revision, and a checksum. */
final class SnapshotFile {
    private static final byte[] PREFIX = "/registry/".getBytes(UTF_8);
    private static final int MAGIC = 0xED0CDAED;
    private static final int HEADER = 16;
    private static final int CHECKSUM = 32;
    private static final int BRANCH = 0x01;
    private static final int LEAF = 0x02;
    private static final int MAX_DEPTH = 32;
    /** A deletion's revision has one more byte. */
    private static final int REVISION_BYTES = 17;

    private interface Visitor {
        void visit(ByteBuffer key, long valueAt, int valueLength) throws IOException;
    }

    private final FileChannel file;
    private int pageSize;
    private long bytesLeft;
    private long revision;
    private boolean hasKubernetes;

    SnapshotFile(FileChannel file) {
        this.file = file;
    }

    /** Hands over Kubernetes' changes in their order, and returns the last revision. Throws {@link InvalidBackupException}. */
    long read(Contents contents) throws IOException {
        // The file is read once for the checksum and once for the content. This limit stops pages and values that
        // overlap or refer to each other in circles.
        bytesLeft = 3 * file.size();
        if (file.size() < 4096 || bytes(HEADER, 4).getInt() != MAGIC) {
            throw new InvalidBackupException("is no snapshot of etcd");
        }
        requireChecksum();
        pageSize = bytes(HEADER + 8, 4).getInt();
        ByteBuffer first = bytes(HEADER, 64);
        ByteBuffer second = bytes((long) pageSize + HEADER, 64);
        long root = (first.getLong(48) >= second.getLong(48) ? first : second).getLong(16);
        walk(root * pageSize, 0, (name, at, length) -> {
            switch (UTF_8.decode(name).toString()) {
                case "key" ->
                    walk(
                            bucket(at),
                            0,
                            (key, valueAt, valueLength) -> change(key, bytes(valueAt, valueLength), contents));
                case "meta" ->
                    walk(bucket(at), 0, (key, valueAt, valueLength) -> {
                        if (UTF_8.decode(key).toString().equals("finishedCompactRev")) {
                            note(bytes(valueAt, valueLength));
                        }
                    });
                default -> {}
            }
        });
        if (!hasKubernetes) {
            throw new InvalidBackupException("holds no key under /registry/, where Kubernetes keeps its objects");
        }
        return revision;
    }

    private void requireChecksum() throws IOException {
        long length = file.size() - CHECKSUM;
        if (length % 512 != 0) {
            throw new InvalidBackupException("is cut short, or lacks the checksum that 'etcdctl snapshot save' adds");
        }
        MessageDigest digest = Sha256.digest();
        for (long at = 0; at < length; at += 1 << 20) {
            digest.update(bytes(at, (int) Math.min(1 << 20, length - at)));
        }
        if (!ByteBuffer.wrap(digest.digest()).equals(bytes(length, CHECKSUM))) {
            throw InvalidBackupException.damaged();
        }
    }

    /** A small bucket's page follows its header, in place of having a number. */
    private long bucket(long at) throws IOException {
        long page = bytes(at, 8).getLong();
        return page == 0 ? at + HEADER : page * pageSize;
    }

    private void walk(long page, int depth, Visitor visitor) throws IOException {
        ByteBuffer header = bytes(page, HEADER);
        int type = header.getShort(8);
        int count = Short.toUnsignedInt(header.getShort(10));
        if ((type != BRANCH && type != LEAF) || depth > MAX_DEPTH) {
            throw InvalidBackupException.damaged();
        }
        for (long at = page + HEADER; count > 0; count--, at += HEADER) {
            ByteBuffer element = bytes(at, HEADER);
            if (type == BRANCH) {
                walk(element.getLong(8) * pageSize, depth + 1, visitor);
            } else {
                long key = at + element.getInt(4);
                visitor.visit(bytes(key, element.getInt(8)), key + element.getInt(8), element.getInt(12));
            }
        }
    }

    /** The value is a protocol buffer, in which the key is field 1, the value 5 and the lease 6. */
    private void change(ByteBuffer at, ByteBuffer message, Contents contents) {
        note(at);
        byte[] key = {};
        byte[] value = {};
        boolean leased = false;
        while (message.hasRemaining()) {
            long tag = number(message);
            long number = number(message);
            if ((tag & 7) == 2) {
                if (number < 0 || number > message.remaining()) {
                    throw InvalidBackupException.damaged();
                }
                byte[] field = new byte[(int) number];
                message.get(field);
                key = tag >> 3 == 1 ? field : key;
                value = tag >> 3 == 5 ? field : value;
            } else {
                leased |= tag >> 3 == 6 && number != 0;
            }
        }
        if (key.length > PREFIX.length && Arrays.equals(key, 0, PREFIX.length, PREFIX, 0, PREFIX.length)) {
            hasKubernetes = true;
            byte[] bare = Arrays.copyOfRange(key, PREFIX.length, key.length);
            if (at.limit() > REVISION_BYTES) {
                contents.delete(bare);
            } else {
                contents.put(new EtcdClient.Entry(bare, value, leased));
            }
        }
    }

    private void note(ByteBuffer encoded) {
        if (encoded.limit() < REVISION_BYTES) {
            throw InvalidBackupException.damaged();
        }
        revision = Math.max(revision, encoded.order(ByteOrder.BIG_ENDIAN).getLong(0));
    }

    private static long number(ByteBuffer message) {
        long number = 0;
        for (int shift = 0; shift < Long.SIZE && message.hasRemaining(); shift += 7) {
            byte next = message.get();
            number |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return number;
            }
        }
        throw InvalidBackupException.damaged();
    }

    private ByteBuffer bytes(long at, int length) throws IOException {
        bytesLeft -= length;
        if (at < 0 || length < 0 || length > Archive.MAX_FIELD || at > file.size() - length || bytesLeft < 0) {
            throw InvalidBackupException.damaged();
        }
        ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        while (bytes.hasRemaining()) {
            if (file.read(bytes, at + bytes.position()) < 0) {
                throw InvalidBackupException.damaged();
            }
        }
        return bytes.flip();
    }
}
