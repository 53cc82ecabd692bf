package io.hostplane.controlplane.component;

import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.controlplane.secret.Authority;
import io.hostplane.controlplane.secret.Leaf;
import java.util.Optional;

/** etcd, which admits only certificates of its own CA. */
final class EtcdServer {
    private EtcdServer() {}

    static Component describe(Placement placement) {
        String member = "etcd-0";
        String peerUrl = url(placement, Port.ETCD_PEER);
        return new ComponentBuilder(Component.ETCD, placement)
                .flag("name", member)
                .flag("logger", "zap")
                .flag("data-dir", placement.dataDirectory(Component.ETCD))
                .flag("snapshot-count", 10_000)
                .flag("listen-client-urls", url(placement, Port.ETCD_CLIENT))
                .flag("advertise-client-urls", url(placement, Port.ETCD_CLIENT))
                .flag("client-cert-auth", true)
                .file("trusted-ca-file", Authority.ETCD.certificate())
                .file("cert-file", Leaf.ETCD_SERVER.certificate())
                .file("key-file", Leaf.ETCD_SERVER.key())
                .flag("listen-peer-urls", peerUrl)
                .flag("initial-advertise-peer-urls", peerUrl)
                .flag("initial-cluster", member + "=" + peerUrl)
                .flag("peer-client-cert-auth", true)
                .file("peer-trusted-ca-file", Authority.ETCD.certificate())
                .file("peer-cert-file", Leaf.ETCD_PEER.certificate())
                .file("peer-key-file", Leaf.ETCD_PEER.key())
                .flag("listen-metrics-urls", url(placement, Port.ETCD_METRICS).replace("https:", "http:"))
                .build(new Component.Probe(Port.ETCD_METRICS, "/health", Optional.empty()));
    }

    static String url(Placement placement, Port port) {
        return new Endpoint(placement.host(), placement.port(port)).url();
    }
}
