package io.hostplane.controlplane.secret;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.contract.Names;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.spec.UserKeys;

/** The API server's credentials for an etcd that the user runs. */
public final class ExternalEtcdClient {
    private static final String SECRET = "kas-unmanaged-etcd-crt";

    public static final SecretFile AUTHORITY = new SecretFile(SECRET, Names.ETCD_CLIENT_CA);
    public static final SecretFile CERTIFICATE = new SecretFile(SECRET, Names.ETCD_CLIENT_CERTIFICATE);
    public static final SecretFile KEY = new SecretFile(SECRET, Names.ETCD_CLIENT_KEY);

    private ExternalEtcdClient() {}

    static Secret secret(String namespace, Secret provided) {
        return Secrets.of(namespace, SECRET, UserKeys.etcdClient(provided));
    }
}
