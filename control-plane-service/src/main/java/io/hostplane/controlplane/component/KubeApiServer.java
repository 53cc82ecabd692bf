package io.hostplane.controlplane.component;

import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.configuration.Audit;
import io.hostplane.controlplane.configuration.GuestConfiguration;
import io.hostplane.controlplane.configuration.NamedCertificate;
import io.hostplane.controlplane.secret.Authority;
import io.hostplane.controlplane.secret.EgressConfig;
import io.hostplane.controlplane.secret.EncryptionConfig;
import io.hostplane.controlplane.secret.ExternalEtcdClient;
import io.hostplane.controlplane.secret.Leaf;
import io.hostplane.controlplane.secret.TokenKeys;
import io.hostplane.controlplane.spec.ExternalEtcd;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.support.spec.Specs;
import java.util.ArrayList;
import java.util.List;

/** kube-apiserver. */
final class KubeApiServer {
    private static final int AUDIT_LOG_MEGABYTES = 10;

    private KubeApiServer() {}

    static Component describe(Settings settings, Placement placement) {
        ComponentBuilder server = new ComponentBuilder(Component.API_SERVER, settings, placement)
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
                .list("enable-admission-plugins", "NodeRestriction")
                .refusing("disable-admission-plugins", "NodeRestriction")
                .flag("enable-bootstrap-token-auth", true)
                .flag("allow-privileged", true)
                .file("kubelet-client-certificate", Leaf.KUBELET_CLIENT.certificate())
                .file("kubelet-client-key", Leaf.KUBELET_CLIENT.key())
                .flagUnlessAdded("kubelet-preferred-address-types", "InternalIP,ExternalIP,Hostname")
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
        if (settings.safeguards().verifiesKubelets()) {
            // During a rotation this holds both CAs, as kubelets have certificates of either.
            server.flagUnlessAdded(Component.KUBELET_AUTHORITY, server.pathOf(Authority.ROOT.certificate()));
        }
        if (settings.encrypts()) {
            server.file("encryption-provider-config", EncryptionConfig.FILE);
        }
        if (placement.addresses().tunnel().isPresent()) {
            server.file("egress-selector-config-file", EgressConfig.FILE)
                    .sidecar(KonnectivityServer.describe(settings, placement));
        }
        limit(settings.options(), server);
        GuestConfiguration configuration = settings.configuration();
        configuration.audit().ifPresent(audit -> audit(audit, placement, server));
        configuration
                .namedCertificates()
                .forEach(named -> serve(named, Leaf.ownApiServerHosts(settings, placement.addresses()), server));
        configuration
                .authentication()
                .ifPresent(file -> server.file("authentication-config", file)
                        .unchecked("spec.configuration.authentication.oidcProviders"));
        // Go reads the system's directory of CAs as well.
        configuration.trustBundle().ifPresent(file -> server.variable("SSL_CERT_FILE", server.pathOf(file)));
        configuration
                .proxy()
                .ifPresent(proxy ->
                        proxy.variables(reachedDirectly(settings, placement)).forEach(server::variable));
        return server.build(ComponentBuilder.https(Port.API_SERVER, "/readyz", "/livez?exclude=etcd"));
    }

    private static void limit(ControlPlaneOptions options, ComponentBuilder server) {
        Specs.valid(options::memoryLimit).ifPresent(limit -> server.variable("GOMEMLIMIT", limit));
        Specs.valid(() -> options.requestLimit(ControlPlaneOptions.MAX_REQUESTS))
                .ifPresent(limit -> server.flagUnlessAdded("max-requests-inflight", limit));
        Specs.valid(() -> options.requestLimit(ControlPlaneOptions.MAX_MUTATING_REQUESTS))
                .ifPresent(limit -> server.flagUnlessAdded("max-mutating-requests-inflight", limit));
    }

    private static void audit(Audit audit, Placement placement, ComponentBuilder server) {
        server.file("audit-policy-file", audit.policy());
        placement
                .auditLog()
                .ifPresentOrElse(
                        file -> server.flag("audit-log-path", file)
                                .flag("audit-log-maxsize", AUDIT_LOG_MEGABYTES)
                                .flag("audit-log-maxbackup", 1),
                        () -> server.flag("audit-log-path", "-"));
        audit.webhook()
                .ifPresent(
                        file -> server.file("audit-webhook-config-file", file).unchecked("spec.auditWebhook"));
    }

    private static void serve(NamedCertificate named, List<String> ownHosts, ComponentBuilder server) {
        ownHosts.stream().filter(named::serves).findFirst().ifPresent(host -> {
            throw Problem.invalid(
                    "%s would be served for %s, where workers and components trust the cluster's own CA alone. List other names in its names, such as that of spec.kubeAPIServerDNSName."
                            .formatted(named.field(), host));
        });
        server.flag(
                "tls-sni-cert-key",
                "%s,%s:%s"
                        .formatted(
                                server.pathOf(named.chain()),
                                server.pathOf(named.key()),
                                ComponentBuilder.commaSeparated(named.names())));
    }

    /** etcd, and all that lies in the guest. */
    private static List<String> reachedDirectly(Settings settings, Placement placement) {
        List<String> direct = new ArrayList<>(List.of(".svc", ".cluster.local"));
        direct.addAll(placement.addresses().localHosts());
        settings.externalEtcd()
                .ifPresent(etcd -> etcd.endpoints().forEach(url -> direct.add(url.substring("https://".length()))));
        settings.networks().pods().forEach(pods -> direct.add(pods.range().toString()));
        settings.networks().services().forEach(range -> direct.add(range.toString()));
        return direct;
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
