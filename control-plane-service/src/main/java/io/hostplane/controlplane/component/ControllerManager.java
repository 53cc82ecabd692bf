package io.hostplane.controlplane.component;

import io.hostplane.api.value.Networks;
import io.hostplane.api.value.PodNetwork;
import io.hostplane.controlplane.secret.Authority;
import io.hostplane.controlplane.secret.Leaf;
import io.hostplane.controlplane.secret.Rotations;
import io.hostplane.controlplane.secret.TokenKeys;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Identity;
import java.util.List;

/** kube-controller-manager. Each of its controllers works under a service account of its own. */
public final class ControllerManager implements ComponentDefinition {
    public static final String NAME = "kube-controller-manager";

    private static final Port PORT = new Port(NAME, 10_257);
    private static final Leaf SERVER = Leaf.localServer("kcm-server", NAME);
    private static final Leaf CLIENT = Leaf.internalKubeconfig(
            "kube-controller-manager-kubeconfig", Identity.client("system:kube-controller-manager"));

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
                OwnedFlags.setBy("networking.clusterNetwork", "node-cidr-mask-size(-ipv[46])?"),
                OwnedFlags.of("master|cluster-signing-.*-(cert|key)-file"));
    }

    @Override
    public Requests requests() {
        return new Requests("25m", "128Mi");
    }

    @Override
    public Component describe(ComponentBuilder manager, Settings settings, Placement placement) {
        Networks networks = settings.networks();
        boolean oneCa = settings.target().trust() == RolloutTarget.Trust.ONE_CA;
        manager.serving(PORT, SERVER)
                .controller(CLIENT)
                .flag("cluster-name", settings.name())
                .list("controllers", "*", "bootstrapsigner", "tokencleaner")
                // Workers join by bootstrap tokens. Each controller has two names.
                .refusing(
                        "controllers",
                        "-bootstrapsigner",
                        "-bootstrap-signer-controller",
                        "-tokencleaner",
                        "-token-cleaner-controller")
                .flag("use-service-account-credentials", true)
                .file("service-account-private-key-file", TokenKeys.SIGNING)
                .file("root-ca-file", Authority.ROOT.certificate())
                .file("cluster-signing-cert-file", oneCa ? Authority.ROOT.certificate() : Rotations.SIGNER_CERTIFICATE)
                .file("cluster-signing-key-file", oneCa ? Authority.ROOT.key() : Rotations.SIGNER_KEY)
                // The program creates this directory at start, by default under /usr.
                .flag("flex-volume-plugin-dir", placement.dataDirectory(NAME))
                .flag("service-cluster-ip-range", ComponentBuilder.commaSeparated(networks.services()))
                .flag(
                        "cluster-cidr",
                        ComponentBuilder.commaSeparated(
                                networks.pods().stream().map(PodNetwork::range).toList()))
                .flag("allocate-node-cidrs", networks.allocateNodeRanges());
        if (networks.allocateNodeRanges()) {
            networks.pods()
                    .forEach(pods -> manager.flag(
                            pods.range().isIpv6() ? "node-cidr-mask-size-ipv6" : "node-cidr-mask-size-ipv4",
                            pods.nodePrefix()));
        }
        return manager.build(ComponentBuilder.https(PORT, "/healthz", "/healthz"));
    }
}
