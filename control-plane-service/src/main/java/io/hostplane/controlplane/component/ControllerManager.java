package io.hostplane.controlplane.component;

import io.hostplane.api.value.Networks;
import io.hostplane.api.value.PodNetwork;
import io.hostplane.controlplane.secret.Authority;
import io.hostplane.controlplane.secret.Leaf;
import io.hostplane.controlplane.secret.Rotations;
import io.hostplane.controlplane.secret.TokenKeys;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;

/** kube-controller-manager, whose controllers each work under a service account of their own. */
final class ControllerManager {
    private ControllerManager() {}

    static Component describe(Settings settings, Placement placement) {
        Networks networks = settings.networks();
        boolean oneCa = settings.target().trust() == RolloutTarget.Trust.ONE_CA;
        ComponentBuilder manager = new ComponentBuilder(Component.CONTROLLER_MANAGER, settings, placement)
                .serving(Port.CONTROLLER_MANAGER, Leaf.CONTROLLER_MANAGER_SERVER)
                .controller(Leaf.CONTROLLER_MANAGER_CLIENT)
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
                // It creates this directory, by default under /usr.
                .flag("flex-volume-plugin-dir", placement.dataDirectory(Component.CONTROLLER_MANAGER))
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
        return manager.build(ComponentBuilder.https(Port.CONTROLLER_MANAGER, "/healthz", "/healthz"));
    }
}
