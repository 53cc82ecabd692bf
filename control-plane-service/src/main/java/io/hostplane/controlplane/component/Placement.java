package io.hostplane.controlplane.component;

import io.hostplane.controlplane.secret.Addresses;
import io.hostplane.controlplane.secret.SecretFile;
import java.util.Optional;

/** All that a description must ask its runtime: where things are. */
public interface Placement {
    Addresses addresses();

    /** The address that components listen on, and under which they reach each other. */
    String host();

    int port(Port port);

    /** Where a component finds a file that it has asked for. */
    String path(String component, SecretFile file);

    /** A directory of the component's own, which outlives it. */
    String dataDirectory(String component);

    /** Whether several replicas of a component may run, and must elect a leader. */
    boolean replicated();

    /** The address under which the guest's pods reach the API server, if they can. */
    Optional<String> advertiseAddress();
}
