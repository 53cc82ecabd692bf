package io.hostplane.controlplane.component;

import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.controlplane.configuration.SecretFile;
import io.hostplane.controlplane.datastore.EtcdLayout;
import io.hostplane.controlplane.secret.Addresses;
import java.time.Duration;
import java.util.Optional;

/** Tells a {@link ComponentDefinition} where its runtime puts addresses, ports and files. */
public interface Placement {
    Addresses addresses();

    EtcdLayout etcd();

    Endpoint listensOn(Port port);

    /** Where a component finds a file that it has asked for. */
    String path(String component, SecretFile file);

    /** A writable directory for the component. Only etcd's survives a restart. */
    String dataDirectory(String component);

    /** The file for the API server's audit log; empty for its standard output. */
    Optional<String> auditLog();

    /** How many of the component run at once. */
    int replicas(String component);

    /** How long new connections may still reach an API server that was told to stop. */
    Duration drainTime();
}
