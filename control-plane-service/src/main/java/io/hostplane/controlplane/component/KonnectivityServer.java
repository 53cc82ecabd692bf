package io.hostplane.controlplane.component;

import io.hostplane.controlplane.secret.Authority;
import io.hostplane.controlplane.secret.EgressConfig;
import io.hostplane.controlplane.secret.Leaf;
import io.hostplane.controlplane.spec.Settings;
import java.util.Optional;

/** The server end of the tunnel through which the API server reaches workers. Its agents dial in. */
final class KonnectivityServer {
    private KonnectivityServer() {}

    static Component describe(Settings settings, Placement placement) {
        return new ComponentBuilder(Component.KONNECTIVITY, settings, placement)
                .flag("mode", "grpc")
                .flag("uds-name", EgressConfig.SOCKET)
                .flag("delete-existing-uds-file", true)
                .flag("server-port", 0)
                .flag("agent-port", placement.listensOn(Port.KONNECTIVITY).port())
                .flag(
                        "health-port",
                        placement.listensOn(Port.KONNECTIVITY_HEALTH).port())
                .file("cluster-ca-cert", Authority.KONNECTIVITY.certificate())
                .file("cluster-cert", Leaf.KONNECTIVITY_SERVER.certificate())
                .file("cluster-key", Leaf.KONNECTIVITY_SERVER.key())
                // An agent dials until it has met this many.
                .flag("server-count", placement.replicas(Component.API_SERVER))
                // Its /readyz waits for an agent, and no agent starts before the API server is ready.
                .build(new Component.Probe(Port.KONNECTIVITY_HEALTH, "/healthz", "/healthz", Optional.empty()));
    }
}
