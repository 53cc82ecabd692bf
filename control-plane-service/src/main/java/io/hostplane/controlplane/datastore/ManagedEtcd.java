package io.hostplane.controlplane.datastore;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.controlplane.configuration.SecretFile;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** An etcd that Hostplane runs for one cluster, with a CA of its own. */
public record ManagedEtcd() implements Datastore {
    /** The name of its component. */
    public static final String NAME = "etcd";

    public static final SecretFile AUTHORITY = new SecretFile("etcd-signer", "ca.crt");
    public static final SecretFile CLIENT_CERTIFICATE = new SecretFile("etcd-client-tls", "tls.crt");
    public static final SecretFile CLIENT_KEY = new SecretFile(CLIENT_CERTIFICATE.secret(), "tls.key");

    @Override
    public void validate() {}

    @Override
    public boolean isManaged() {
        return true;
    }

    @Override
    public Connection connection(EtcdLayout layout) {
        return new Connection(
                layout.servers().stream().map(Endpoint::url).toList(),
                Optional.empty(),
                AUTHORITY,
                CLIENT_CERTIFICATE,
                CLIENT_KEY);
    }

    @Override
    public List<String> externalHosts() {
        return List.of();
    }

    @Override
    public List<String> providedSecrets() {
        return List.of();
    }

    @Override
    public List<Secret> derivedSecrets(Function<String, Secret> provided) {
        return List.of();
    }
}
