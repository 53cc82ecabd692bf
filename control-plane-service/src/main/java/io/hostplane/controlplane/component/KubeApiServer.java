package io.hostplane.controlplane.component;

import io.hostplane.controlplane.secret.Authority;
import io.hostplane.controlplane.secret.EncryptionConfig;
import io.hostplane.controlplane.secret.Leaf;
import io.hostplane.controlplane.secret.TokenKeys;
import io.hostplane.controlplane.spec.Settings;

/** kube-apiserver. */
final class KubeApiServer {
    private KubeApiServer() {}

    static Component describe(Settings settings, Placement placement) {
        ComponentBuilder server = new ComponentBuilder(Component.API_SERVER, placement)
                .serving(Port.API_SERVER, Leaf.API_SERVER)
                .flag("advertise-address", placement.advertiseAddress().orElse(placement.host()))
                .flag("endpoint-reconciler-type", placement.advertiseAddress().isPresent() ? "lease" : "none")
                .flag(
                        "service-cluster-ip-range",
                        ComponentBuilder.commaSeparated(settings.networks().services()))
                .flag("etcd-servers", EtcdServer.url(placement, Port.ETCD_CLIENT))
                .file("etcd-cafile", Authority.ETCD.certificate())
                .file("etcd-certfile", Leaf.ETCD_CLIENT.certificate())
                .file("etcd-keyfile", Leaf.ETCD_CLIENT.key())
                .flag("authorization-mode", "Node,RBAC")
                .flag("enable-admission-plugins", "NodeRestriction")
                .flag("enable-bootstrap-token-auth", true)
                .flag("allow-privileged", true)
                .file("kubelet-client-certificate", Leaf.KUBELET_CLIENT.certificate())
                .file("kubelet-client-key", Leaf.KUBELET_CLIENT.key())
                .flag("kubelet-preferred-address-types", "InternalIP,ExternalIP,Hostname")
                .file("proxy-client-cert-file", Leaf.FRONT_PROXY_CLIENT.certificate())
                .file("proxy-client-key-file", Leaf.FRONT_PROXY_CLIENT.key())
                .flag("service-account-issuer", settings.issuerUrl())
                .file("service-account-signing-key-file", TokenKeys.SIGNING)
                .file("service-account-key-file", TokenKeys.VERIFYING)
                // Else every open watch holds a restart up for a minute.
                .flag("shutdown-watch-termination-grace-period", "1s");
        if (!settings.encryptionKeySecrets().isEmpty()) {
            server.file("encryption-provider-config", EncryptionConfig.FILE);
        }
        return server.build(ComponentBuilder.https(Port.API_SERVER, "/readyz"), Component.ETCD);
    }
}
