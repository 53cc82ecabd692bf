package io.hostplane.controlplane.component;

import io.hostplane.controlplane.secret.Authority;
import io.hostplane.controlplane.secret.Leaf;
import io.hostplane.controlplane.spec.Settings;
import java.util.List;
import java.util.Optional;

/** etcd, which admits only certificates of its own CA. */
final class EtcdServer {
    /** A restart cures neither a full disk nor a lost quorum. */
    private static final String LIVE_PATH = "/health?exclude=NOSPACE&serializable=true";

    private EtcdServer() {}

    static Component describe(Settings settings, Placement placement) {
        EtcdLayout layout = placement.etcd();
        List<String> members = layout.peers().entrySet().stream()
                .map(peer -> peer.getKey() + "=" + peer.getValue().url())
                .toList();
        return new ComponentBuilder(Component.ETCD, settings, placement)
                .flag("name", layout.member())
                .flag("logger", "zap")
                .flag("data-dir", placement.dataDirectory(Component.ETCD))
                .flag("snapshot-count", 10_000)
                .flag(
                        "listen-client-urls",
                        placement.listensOn(Port.ETCD_CLIENT).url())
                .flag("advertise-client-urls", layout.client().url())
                .flag("client-cert-auth", true)
                .file("trusted-ca-file", Authority.ETCD.certificate())
                .file("cert-file", Leaf.ETCD_SERVER.certificate())
                .file("key-file", Leaf.ETCD_SERVER.key())
                .flag("listen-peer-urls", placement.listensOn(Port.ETCD_PEER).url())
                .flag("initial-advertise-peer-urls", layout.peer().url())
                .flag("initial-cluster", ComponentBuilder.commaSeparated(members))
                .flag("peer-client-cert-auth", true)
                .file("peer-trusted-ca-file", Authority.ETCD.certificate())
                .file("peer-cert-file", Leaf.ETCD_PEER.certificate())
                .file("peer-key-file", Leaf.ETCD_PEER.key())
                .flag(
                        "listen-metrics-urls",
                        placement.listensOn(Port.ETCD_METRICS).url().replace("https:", "http:"))
                .build(new Component.Probe(Port.ETCD_METRICS, "/health", LIVE_PATH, Optional.empty()));
    }
}
