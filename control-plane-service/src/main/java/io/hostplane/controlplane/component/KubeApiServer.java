package io.hostplane.controlplane.component;

import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.controlplane.secret.Authority;
import io.hostplane.controlplane.secret.EgressConfig;
import io.hostplane.controlplane.secret.EncryptionConfig;
import io.hostplane.controlplane.secret.ExternalEtcdClient;
import io.hostplane.controlplane.secret.Leaf;
import io.hostplane.controlplane.secret.TokenKeys;
import io.hostplane.controlplane.spec.ExternalEtcd;
import io.hostplane.controlplane.spec.Settings;

/** kube-apiserver. */
final class KubeApiServer {
    private KubeApiServer() {}

    static Component describe(Settings settings, Placement placement) {
        ComponentBuilder server = new ComponentBuilder(Component.API_SERVER, placement)
                .serving(Port.API_SERVER, Leaf.API_SERVER)
                // This flag takes only an IP and no port, so the runtime keeps the endpoints of the guest's own
                // Service.
                .flag("advertise-address", "127.0.0.1")
                .flag("endpoint-reconciler-type", "none")
                // The guest's cluster IPs lead nowhere from here.
                .flag("enable-aggregator-routing", true)
                .flag(
                        "service-cluster-ip-range",
                        ComponentBuilder.commaSeparated(settings.networks().services()))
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
                .flag(
                        "service-account-jwks-uri",
                        placement.addresses().published().url() + "/openid/v1/jwks")
                .file("service-account-signing-key-file", TokenKeys.SIGNING)
                .file("service-account-key-file", TokenKeys.VERIFYING)
                .flag("shutdown-delay-duration", placement.drainTime().toSeconds() + "s")
                // Else every open watch holds a restart up for a minute.
                .flag("shutdown-watch-termination-grace-period", "1s");
        settings.externalEtcd().ifPresentOrElse(etcd -> storeIn(etcd, server), () -> storeIn(placement.etcd(), server));
        if (!settings.encryptionKeySecrets().isEmpty()) {
            server.file("encryption-provider-config", EncryptionConfig.FILE);
        }
        if (placement.addresses().tunnel().isPresent()) {
            server.file("egress-selector-config-file", EgressConfig.FILE)
                    .sidecar(KonnectivityServer.describe(placement));
        }
        return server.build(ComponentBuilder.https(Port.API_SERVER, "/readyz", "/livez?exclude=etcd"));
    }

    private static void storeIn(EtcdLayout etcd, ComponentBuilder server) {
        server.after(Component.ETCD)
                .flag(
                        "etcd-servers",
                        ComponentBuilder.commaSeparated(
                                etcd.servers().stream().map(Endpoint::url).toList()))
                .file("etcd-cafile", Authority.ETCD.certificate())
                .file("etcd-certfile", Leaf.ETCD_CLIENT.certificate())
                .file("etcd-keyfile", Leaf.ETCD_CLIENT.key());
    }

    private static void storeIn(ExternalEtcd etcd, ComponentBuilder server) {
        server.flag("etcd-servers", ComponentBuilder.commaSeparated(etcd.endpoints()))
                .flag("etcd-prefix", etcd.prefix())
                .file("etcd-cafile", ExternalEtcdClient.AUTHORITY)
                .file("etcd-certfile", ExternalEtcdClient.CERTIFICATE)
                .file("etcd-keyfile", ExternalEtcdClient.KEY);
    }
}
