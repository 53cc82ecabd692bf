package io.hostplane.controlplane.component;

import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.controlplane.datastore.Datastore;
import io.hostplane.controlplane.datastore.EtcdLayout;
import io.hostplane.controlplane.datastore.ManagedEtcd;
import io.hostplane.controlplane.secret.Authority;
import io.hostplane.controlplane.secret.Leaf;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Identity;
import io.hostplane.support.spec.KubernetesRelease;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The members of a {@link ManagedEtcd}. They admit only clients with a certificate of etcd's own CA. */
public final class EtcdServer implements ComponentDefinition {
    public static final Port CLIENT_PORT = new Port("etcd-client", 2379);
    public static final Port PEER_PORT = new Port("etcd-peer", 2380);
    public static final Port METRICS_PORT = new Port("etcd-metrics", 2381);

    // The serving certificate is also a client certificate, because etcd's HTTP gateway is a client of etcd.
    private static final Leaf SERVER = member("etcd-server-tls", "etcd-server");
    private static final Leaf PEER = member("etcd-peer-tls", "etcd-peer");
    private static final Leaf CLIENT =
            Leaf.client(ManagedEtcd.CLIENT_CERTIFICATE.secret(), Authority.ETCD, "kube-apiserver-etcd-client");

    /** Liveness ignores a full disk and a lost quorum, because a restart cures neither. */
    private static final String LIVE_PATH = "/health?exclude=NOSPACE&serializable=true";

    @Override
    public String name() {
        return Component.ETCD;
    }

    @Override
    public List<Port> ports() {
        return List.of(CLIENT_PORT, PEER_PORT, METRICS_PORT);
    }

    @Override
    public List<Leaf> certificates() {
        return List.of(SERVER, PEER, CLIENT);
    }

    @Override
    public List<OwnedFlags> ownedFlags() {
        return List.of(
                OwnedFlags.of("config-file|wal-dir|force-new-cluster|initial-cluster-.*|discovery.*|(peer-)?auto-tls"
                        + "|(peer-)?client-(cert|key)-file|listen-client-http-urls"));
    }

    @Override
    public List<String> dependencies() {
        return List.of();
    }

    @Override
    public boolean isEnabled(HostedControlPlane controlPlane) {
        return Datastore.of(controlPlane).isManaged();
    }

    @Override
    public boolean hasService() {
        return true;
    }

    @Override
    public String release(RolloutTarget target) {
        return target.etcd().release();
    }

    @Override
    public String image(RolloutTarget target) {
        KubernetesRelease release = KubernetesRelease.of(release(target));
        return release.beside(
                target.etcd().version().orElse(release.minor().etcd()).image());
    }

    @Override
    public Requests requests() {
        return new Requests("50m", "128Mi");
    }

    @Override
    public ControlPlaneOptions.Priority priority() {
        return ControlPlaneOptions.Priority.ETCD;
    }

    @Override
    public int highlyAvailableReplicas() {
        return 3;
    }

    @Override
    public Component describe(ComponentBuilder builder, Settings settings, Placement placement) {
        EtcdLayout layout = placement.etcd();
        List<String> members = layout.peers().entrySet().stream()
                .map(peer -> peer.getKey() + "=" + peer.getValue().url())
                .toList();
        return builder.flag("name", layout.member())
                .flag("logger", "zap")
                .flag("data-dir", placement.dataDirectory(Component.ETCD))
                .flag("snapshot-count", 10_000)
                .flag("listen-client-urls", placement.listensOn(CLIENT_PORT).url())
                .flag("advertise-client-urls", layout.client().url())
                .flag("client-cert-auth", true)
                .file("trusted-ca-file", Authority.ETCD.certificate())
                .file("cert-file", SERVER.certificate())
                .file("key-file", SERVER.key())
                .flag("listen-peer-urls", placement.listensOn(PEER_PORT).url())
                .flag("initial-advertise-peer-urls", layout.peer().url())
                .flag("initial-cluster", ComponentBuilder.commaSeparated(members))
                .flag("peer-client-cert-auth", true)
                .file("peer-trusted-ca-file", Authority.ETCD.certificate())
                .file("peer-cert-file", PEER.certificate())
                .file("peer-key-file", PEER.key())
                .flag(
                        "listen-metrics-urls",
                        placement.listensOn(METRICS_PORT).url().replace("https:", "http:"))
                .build(new Component.Probe(METRICS_PORT, "/health", LIVE_PATH, Optional.empty()));
    }

    private static Leaf member(String secret, String name) {
        return Leaf.of(
                secret,
                Authority.ETCD,
                (settings, addresses) -> Identity.peer(
                        name,
                        Stream.concat(addresses.localHosts().stream(), addresses.etcdHosts().stream())
                                .toList()));
    }
}
