package io.hostplane.controlplane.secret;

import io.hostplane.api.Operation;
import io.hostplane.controlplane.configuration.SecretFile;
import io.hostplane.controlplane.datastore.ManagedEtcd;

/** A control plane's CAs. Each is made once, and replaced by a rotation alone. */
public enum Authority {
    /** Signs the API server's certificate, its clients' and the kubelets'. */
    ROOT(Operation.ROOT_CA),
    /** This is separate from the root CA, or every kubelet could read etcd. */
    ETCD(ManagedEtcd.AUTHORITY.secret()),
    /** This is separate from the root CA, or every client could claim to speak for any user. */
    FRONT_PROXY("aggregator-client-signer"),
    /** This is separate from the root CA, or every client could pose as a konnectivity agent. */
    KONNECTIVITY("konnectivity-signer");

    private final String secret;

    Authority(String secret) {
        this.secret = secret;
    }

    public String secret() {
        return secret;
    }

    public SecretFile certificate() {
        return new SecretFile(secret, "ca.crt");
    }

    public SecretFile key() {
        return new SecretFile(secret, "ca.key");
    }
}
