package io.hostplane.controlplane.component;

import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.contract.Names;
import io.hostplane.controlplane.secret.Authority;
import io.hostplane.controlplane.secret.EgressConfig;
import io.hostplane.controlplane.secret.Leaf;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Identity;
import io.hostplane.support.spec.KubernetesRelease;
import java.util.List;
import java.util.Optional;

/** The server end of the tunnel through which the API server reaches workers. Agents on the workers connect to it. */
public final class KonnectivityServer implements ComponentDefinition {
    public static final String NAME = "konnectivity-server";
    public static final Port AGENT_PORT = new Port("konnectivity", 8091);

    private static final Port HEALTH_PORT = new Port("konnectivity-health", 8092);
    private static final Leaf SERVER = Leaf.of(
            "konnectivity-cluster",
            Authority.KONNECTIVITY,
            (settings, addresses) -> Identity.server(
                    NAME, List.of(addresses.tunnel().orElseThrow().host())));
    private static final Leaf AGENT =
            Leaf.client(Names.KONNECTIVITY_AGENT, Authority.KONNECTIVITY, "konnectivity-agent");

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Port> ports() {
        return List.of(AGENT_PORT, HEALTH_PORT);
    }

    @Override
    public List<Leaf> certificates() {
        return List.of(SERVER, AGENT);
    }

    @Override
    public List<OwnedFlags> ownedFlags() {
        return List.of(OwnedFlags.of("(agent|health)-bind-address"));
    }

    @Override
    public List<String> dependencies() {
        return List.of();
    }

    @Override
    public boolean isSidecar() {
        return true;
    }

    @Override
    public boolean hasService() {
        return true;
    }

    @Override
    public String image(RolloutTarget target) {
        return KubernetesRelease.of(target.release()).konnectivity("proxy-server");
    }

    @Override
    public Optional<AnnotatedImage> annotatedImage(ControlPlaneOptions options) {
        return options.konnectivityImage()
                .map(image -> new AnnotatedImage(ControlPlaneOptions.KONNECTIVITY_IMAGE, image));
    }

    @Override
    public String command() {
        return "/proxy-server";
    }

    @Override
    public Component describe(ComponentBuilder builder, Settings settings, Placement placement) {
        return builder.flag("mode", "grpc")
                .flag("uds-name", EgressConfig.SOCKET)
                .flag("delete-existing-uds-file", true)
                .flag("server-port", 0)
                .flag("agent-port", placement.listensOn(AGENT_PORT).port())
                .flag("health-port", placement.listensOn(HEALTH_PORT).port())
                .file("cluster-ca-cert", Authority.KONNECTIVITY.certificate())
                .file("cluster-cert", SERVER.certificate())
                .file("cluster-key", SERVER.key())
                // An agent keeps connecting until it has reached this many servers.
                .flag("server-count", placement.replicas(Component.API_SERVER))
                // The probe avoids /readyz, which waits for an agent: no agent starts before the API server is ready.
                .build(new Component.Probe(HEALTH_PORT, "/healthz", "/healthz", Optional.empty()));
    }
}
