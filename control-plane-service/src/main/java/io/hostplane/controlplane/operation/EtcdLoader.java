package io.hostplane.controlplane.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.controlplane.backup.Contents;
import io.hostplane.support.etcd.EtcdClient;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Replaces a cluster's keys in etcd, in transactions as large as etcd takes by default. It touches no other key. */
final class EtcdLoader implements Contents {
    private static final int MAX_OPERATIONS = 128;
    private static final int MAX_BYTES = 1 << 20;

    /** Events are the only keys with a lease, and the API server gives them as long. */
    private static final Duration LEASE = Duration.ofHours(1);

    private final EtcdClient etcd;
    private final byte[] prefix;
    private final String lease;
    private final Map<ByteBuffer, EtcdClient.Entry> batch = new LinkedHashMap<>();
    private int bytes;

    private EtcdLoader(EtcdClient etcd, String prefix) {
        this.etcd = etcd;
        this.prefix = prefix.getBytes(UTF_8);
        this.lease = etcd.grantLease(LEASE);
    }

    /** Leaves etcd above the given revision and with no history, so that every watcher lists again. Returns the new revision. */
    static long replace(EtcdClient etcd, String prefix, long above, Consumer<Contents> source) {
        etcd.deleteAll(prefix);
        EtcdLoader loader = new EtcdLoader(etcd, prefix);
        // On an etcd that we cannot seed, only writes raise the revision.
        byte[] counter = "hostplane-revision".getBytes(UTF_8);
        for (long missing = above - etcd.revision(); missing >= 0; missing--) {
            loader.put(new EtcdClient.Entry(counter, new byte[0], false));
            loader.flush();
        }
        loader.delete(counter);
        source.accept(loader);
        loader.flush();
        long revision = etcd.revision();
        etcd.compact(revision);
        return revision;
    }

    @Override
    public void put(EtcdClient.Entry entry) {
        byte[] key = prefixed(entry.key());
        int size = key.length + entry.value().length;
        if (batch.size() == MAX_OPERATIONS || bytes + size > MAX_BYTES) {
            flush();
        }
        batch.put(ByteBuffer.wrap(key), new EtcdClient.Entry(key, entry.value(), entry.leased()));
        bytes += size;
    }

    @Override
    public void delete(byte[] key) {
        batch.remove(ByteBuffer.wrap(prefixed(key)));
        etcd.delete(prefixed(key));
    }

    private void flush() {
        if (!batch.isEmpty()) {
            etcd.put(List.copyOf(batch.values()), lease);
        }
        batch.clear();
        bytes = 0;
    }

    private byte[] prefixed(byte[] key) {
        return ByteBuffer.allocate(prefix.length + key.length)
                .put(prefix)
                .put(key)
                .array();
    }
}
