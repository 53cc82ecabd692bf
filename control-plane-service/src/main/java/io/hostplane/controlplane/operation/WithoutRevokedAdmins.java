package io.hostplane.controlplane.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.api.contract.Names;
import io.hostplane.controlplane.backup.Contents;
import io.hostplane.controlplane.spec.Safeguards;
import io.hostplane.support.etcd.EtcdClient;
import java.util.Arrays;

/** Leaves a revoked group's binding out of restored data, so that the group does not get its rights back even for a moment. */
record WithoutRevokedAdmins(Contents target, Safeguards safeguards) implements Contents {
    private static final byte[] BINDING = ("clusterrolebindings/" + Names.ADMIN_GROUP).getBytes(UTF_8);

    @Override
    public void put(EtcdClient.Entry entry) {
        // Protobuf and JSON both hold the group's name as it is.
        if (Arrays.equals(entry.key(), BINDING)
                && !new String(entry.value(), UTF_8).contains(safeguards.adminGroup())) {
            target.delete(entry.key());
        } else {
            target.put(entry);
        }
    }

    @Override
    public void delete(byte[] key) {
        target.delete(key);
    }
}
