package io.hostplane.controlplane.backup;

import io.hostplane.support.etcd.EtcdClient;

/** What takes a cluster's keys, which are spelt without its prefix in etcd. */
public interface Contents {
    /** For reading something only to check it. */
    Contents IGNORED = new Contents() {
        @Override
        public void put(EtcdClient.Entry entry) {}

        @Override
        public void delete(byte[] key) {}
    };

    void put(EtcdClient.Entry entry);

    /** A snapshot has the history too. */
    void delete(byte[] key);
}
