package io.hostplane.controlplane.backup;

import io.hostplane.support.etcd.EtcdClient;

/** Receives a cluster's etcd entries. Their keys lack the cluster's prefix. */
public interface Contents {
    /** Discards all entries, for a backup that is read only to verify it. */
    Contents IGNORED = new Contents() {
        @Override
        public void put(EtcdClient.Entry entry) {}

        @Override
        public void delete(byte[] key) {}
    };

    void put(EtcdClient.Entry entry);

    /** Removes an earlier entry. A snapshot holds etcd's history, and so also deletions. */
    void delete(byte[] key);
}
