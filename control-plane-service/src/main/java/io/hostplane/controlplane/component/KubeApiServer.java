package io.hostplane.controlplane.component;

import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.value.Host;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.configuration.Audit;
import io.hostplane.controlplane.configuration.GuestConfiguration;
import io.hostplane.controlplane.configuration.NamedCertificate;
import io.hostplane.controlplane.datastore.Datastore;
import io.hostplane.controlplane.secret.Addresses;
import io.hostplane.controlplane.secret.Authority;
import io.hostplane.controlplane.secret.EgressConfig;
import io.hostplane.controlplane.secret.EncryptionConfig;
import io.hostplane.controlplane.secret.Leaf;
import io.hostplane.controlplane.secret.TokenKeys;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Identity;
import io.hostplane.support.spec.Specs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** kube-apiserver. */
public final class KubeApiServer implements ComponentDefinition {
    public static final Port PORT = new Port(Component.API_SERVER, 6443);

    /** The only name under which the components accept a front proxy. */
    static final String FRONT_PROXY_NAME = "front-proxy-client";

    private static final Leaf SERVER = Leaf.of("kas-server-crt", Authority.ROOT, KubeApiServer::servingIdentity);
    private static final Leaf KUBELET_CLIENT = Leaf.client(
                    "kas-kubelet-client-crt", Authority.ROOT, "kube-apiserver-kubelet-client")
            .shownToKubelets();
    private static final Leaf FRONT_PROXY_CLIENT =
            Leaf.client("kas-aggregator-crt", Authority.FRONT_PROXY, FRONT_PROXY_NAME);

    private static final int AUDIT_LOG_MEGABYTES = 10;

    @Override
    public String name() {
        return Component.API_SERVER;
    }

    @Override
    public List<Port> ports() {
        return List.of(PORT);
    }

    @Override
    public List<Leaf> certificates() {
        return List.of(SERVER, KUBELET_CLIENT, FRONT_PROXY_CLIENT);
    }

    @Override
    public List<OwnedFlags> ownedFlags() {
        return List.of(
                OwnedFlags.TLS,
                OwnedFlags.FEATURE_GATES,
                OwnedFlags.setBy(
                        "configuration.apiServer.audit", "audit-policy-file|audit-log-(path|maxsize|maxbackup)"),
                OwnedFlags.setBy("auditWebhook", "audit-webhook-config-file"),
                OwnedFlags.setBy("configuration.apiServer.servingCerts", "tls-sni-cert-key"),
                OwnedFlags.setBy("configuration.authentication", "authentication-config|oidc-.*"),
                OwnedFlags.setBy("secretEncryption", "encryption-provider-config"),
                // Anonymous requests must stay allowed, because the health probes send no credentials.
                OwnedFlags.of("anonymous-auth|authorization-config|egress-selector-config-file|etcd-prefix"
                        + "|etcd-servers-overrides|service-account-signing-endpoint"));
    }

    @Override
    public List<String> dependencies() {
        return List.of(Component.ETCD);
    }

    @Override
    public boolean hasService() {
        return true;
    }

    @Override
    public String image(RolloutTarget target) {
        return target.release();
    }

    /** The official image's binary has this file capability, and cannot be executed without it. */
    @Override
    public List<String> capabilities() {
        return List.of("NET_BIND_SERVICE");
    }

    @Override
    public Requests requests() {
        return new Requests("100m", "384Mi");
    }

    @Override
    public ControlPlaneOptions.Priority priority() {
        return ControlPlaneOptions.Priority.API_CRITICAL;
    }

    @Override
    public int highlyAvailableReplicas() {
        return 3;
    }

    @Override
    public Component describe(ComponentBuilder server, Settings settings, Placement placement) {
        server.serving(PORT, SERVER)
                // This flag takes only an IP and no port, so the runtime keeps the endpoints of the guest's own
                // Service.
                .flag("advertise-address", "127.0.0.1")
                .flag("endpoint-reconciler-type", "none")
                // The guest's cluster IPs are not routable from the control plane.
                .flag("enable-aggregator-routing", true)
                .flag(
                        "service-cluster-ip-range",
                        ComponentBuilder.commaSeparated(settings.networks().services()))
                .flag("authorization-mode", "Node,RBAC")
                .list("enable-admission-plugins", "NodeRestriction")
                .refusing("disable-admission-plugins", "NodeRestriction")
                .flag("enable-bootstrap-token-auth", true)
                .flag("allow-privileged", true)
                .file("kubelet-client-certificate", KUBELET_CLIENT.certificate())
                .file("kubelet-client-key", KUBELET_CLIENT.key())
                .flagUnlessAdded("kubelet-preferred-address-types", "InternalIP,ExternalIP,Hostname")
                .file("proxy-client-cert-file", FRONT_PROXY_CLIENT.certificate())
                .file("proxy-client-key-file", FRONT_PROXY_CLIENT.key())
                .flag("service-account-issuer", settings.issuerUrl())
                .flag(
                        "service-account-jwks-uri",
                        placement.addresses().published().url() + "/openid/v1/jwks")
                .file("service-account-signing-key-file", TokenKeys.SIGNING)
                .file("service-account-key-file", TokenKeys.VERIFYING)
                .flag("shutdown-delay-duration", placement.drainTime().toSeconds() + "s")
                // Without this, an open watch delays a restart by a minute.
                .flag("shutdown-watch-termination-grace-period", "1s");
        connect(settings.datastore().connection(placement.etcd()), server);
        if (settings.safeguards().verifiesKubelets()) {
            // During a rotation this holds both CAs, as kubelets have certificates of either.
            server.flagUnlessAdded(Component.KUBELET_AUTHORITY, server.pathOf(Authority.ROOT.certificate()));
        }
        if (settings.encrypts()) {
            server.file("encryption-provider-config", EncryptionConfig.FILE);
        }
        if (placement.addresses().tunnel().isPresent()) {
            server.file("egress-selector-config-file", EgressConfig.FILE)
                    .sidecar(Components.describe(KonnectivityServer.NAME, settings, placement));
        }
        limit(settings.options(), server);
        GuestConfiguration configuration = settings.configuration();
        configuration.audit().ifPresent(audit -> audit(audit, placement, server));
        configuration
                .namedCertificates()
                .forEach(named -> serve(named, ownHosts(settings, placement.addresses()), server));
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
        return server.build(ComponentBuilder.https(PORT, "/readyz", "/livez?exclude=etcd"));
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

    /** The destinations that bypass the proxy: the datastore, and everything in the guest. */
    private static List<String> reachedDirectly(Settings settings, Placement placement) {
        List<String> direct = new ArrayList<>(List.of(".svc", ".cluster.local"));
        direct.addAll(placement.addresses().localHosts());
        direct.addAll(settings.datastore().externalHosts());
        settings.networks().pods().forEach(pods -> direct.add(pods.range().toString()));
        settings.networks().services().forEach(range -> direct.add(range.toString()));
        return direct;
    }

    private static void connect(Datastore.Connection datastore, ComponentBuilder server) {
        server.flag("etcd-servers", ComponentBuilder.commaSeparated(datastore.servers()));
        datastore.keyPrefix().ifPresent(prefix -> server.flag("etcd-prefix", prefix));
        server.file("etcd-cafile", datastore.authority())
                .file("etcd-certfile", datastore.certificate())
                .file("etcd-keyfile", datastore.key());
    }

    private static Identity servingIdentity(Settings settings, Addresses addresses) {
        return Identity.server(
                Component.API_SERVER,
                Stream.concat(
                                ownHosts(settings, addresses).stream(),
                                settings.configuration().dnsName().map(Host::toString).stream())
                        .toList());
    }

    /** The names under which the API server's clients expect a certificate of the cluster's own CA. */
    private static List<String> ownHosts(Settings settings, Addresses addresses) {
        List<String> hosts = new ArrayList<>(List.of(
                "kubernetes",
                "kubernetes.default",
                "kubernetes.default.svc",
                "kubernetes.default.svc.cluster.local",
                addresses.published().host(),
                addresses.internal().host()));
        hosts.addAll(addresses.localHosts());
        settings.networks().services().forEach(range -> hosts.add(range.firstHost()));
        return hosts;
    }
}
