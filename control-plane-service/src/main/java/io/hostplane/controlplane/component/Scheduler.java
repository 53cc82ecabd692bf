package io.hostplane.controlplane.component;

import io.hostplane.controlplane.secret.Leaf;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Identity;
import java.util.List;

/** kube-scheduler. */
public final class Scheduler implements ComponentDefinition {
    public static final String NAME = "kube-scheduler";

    private static final Port PORT = new Port(NAME, 10_259);
    private static final Leaf SERVER = Leaf.localServer("scheduler-server", NAME);
    private static final Leaf CLIENT =
            Leaf.internalKubeconfig("kube-scheduler-kubeconfig", Identity.client("system:kube-scheduler"));

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Port> ports() {
        return List.of(PORT);
    }

    @Override
    public List<Leaf> certificates() {
        return List.of(SERVER, CLIENT);
    }

    @Override
    public List<OwnedFlags> ownedFlags() {
        return List.of(
                OwnedFlags.TLS,
                OwnedFlags.FEATURE_GATES,
                // With a configuration file, the scheduler ignores its kubeconfig flag.
                OwnedFlags.of("master|config|write-config-to"));
    }

    @Override
    public Component describe(ComponentBuilder builder, Settings settings, Placement placement) {
        return builder.serving(PORT, SERVER)
                .controller(CLIENT)
                .build(ComponentBuilder.https(PORT, "/healthz", "/healthz"));
    }
}
