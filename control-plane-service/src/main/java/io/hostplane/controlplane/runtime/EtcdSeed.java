package io.hostplane.controlplane.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.pki.Sha256;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * An etcd database without keys that counts as compacted at a revision, so that etcd goes on from there. Nothing else
 * sets the revision in every version. The layout is bbolt's: two meta pages, a free list, and one leaf with the buckets.
 */
@SuppressWarnings("ByteBufferBackingArray") // Each is allocated here.
public final class EtcdSeed {
    private static final int PAGE = 4096;
    private static final int HEADER = 16;
    private static final int MAGIC = 0xED0CDAED;
    private static final int VERSION = 2;
    private static final short LEAF = 0x02;
    private static final short META = 0x04;
    private static final short FREE_LIST = 0x10;
    private static final int FREE_LIST_PAGE = 2;
    private static final int ROOT_PAGE = 3;
    private static final int PAGES = 4;

    private EtcdSeed() {}

    /** What belongs in {@code member/snap/db}. */
    public static byte[] database(long revision) {
        byte[] compacted = ByteBuffer.allocate(17)
                .putLong(revision)
                .put((byte) '_')
                .putLong(0)
                .array();
        SortedMap<String, byte[]> buckets = new TreeMap<>();
        Stream.of("cluster", "key", "members", "members_removed")
                .forEach(name -> buckets.put(name, inlineBucket(Map.of())));
        buckets.put("meta", inlineBucket(Map.of("finishedCompactRev", compacted)));
        return buffer(PAGES * PAGE)
                .put(0, meta(0))
                .put(PAGE, meta(1))
                .put(
                        FREE_LIST_PAGE * PAGE,
                        page(FREE_LIST_PAGE, FREE_LIST, 0, 0).array())
                .put(ROOT_PAGE * PAGE, leaf(ROOT_PAGE, buckets, true))
                .array();
    }

    /** What {@code snapshot restore} takes: the database and its checksum. */
    public static byte[] snapshot(long revision) {
        byte[] database = database(revision);
        byte[] checksum = HexFormat.of().parseHex(Sha256.of(database));
        return buffer(database.length + checksum.length)
                .put(database)
                .put(checksum)
                .array();
    }

    private static byte[] meta(int id) {
        ByteBuffer page = page(id, META, 0, 64)
                .putInt(MAGIC)
                .putInt(VERSION)
                .putInt(PAGE)
                .putInt(0)
                .putLong(ROOT_PAGE)
                .putLong(0)
                .putLong(FREE_LIST_PAGE)
                .putLong(PAGES)
                .putLong(id);
        long fnv = 0xcbf29ce484222325L;
        for (int i = HEADER; i < page.position(); i++) {
            fnv = (fnv ^ Byte.toUnsignedLong(page.get(i))) * 0x100000001b3L;
        }
        return page.putLong(fnv).array();
    }

    private static byte[] inlineBucket(Map<String, byte[]> entries) {
        byte[] leaf = leaf(0, new TreeMap<>(entries), false);
        return buffer(HEADER + leaf.length).put(HEADER, leaf).array();
    }

    private static byte[] leaf(int id, SortedMap<String, byte[]> entries, boolean ofBuckets) {
        int size = entries.entrySet().stream()
                .mapToInt(entry -> HEADER + entry.getKey().length() + entry.getValue().length)
                .sum();
        ByteBuffer page = page(id, LEAF, entries.size(), size);
        int data = HEADER + entries.size() * HEADER;
        for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
            byte[] key = entry.getKey().getBytes(UTF_8);
            int distance = data - page.position();
            page.putInt(ofBuckets ? 1 : 0)
                    .putInt(distance)
                    .putInt(key.length)
                    .putInt(entry.getValue().length)
                    .put(data, key)
                    .put(data + key.length, entry.getValue());
            data += key.length + entry.getValue().length;
        }
        return page.array();
    }

    private static ByteBuffer page(int id, short type, int count, int size) {
        return buffer(HEADER + size)
                .putLong(id)
                .putShort(type)
                .putShort((short) count)
                .putInt(0);
    }

    private static ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
