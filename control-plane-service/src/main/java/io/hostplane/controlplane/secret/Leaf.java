package io.hostplane.controlplane.secret;

import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.value.Host;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Identity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A control plane's certificates. Each has one holder and one purpose. */
public enum Leaf {
    ETCD_SERVER("etcd-server-tls", Authority.ETCD),
    ETCD_PEER("etcd-peer-tls", Authority.ETCD),
    ETCD_CLIENT("etcd-client-tls", Authority.ETCD),
    API_SERVER("kas-server-crt", Authority.ROOT),
    KUBELET_CLIENT("kas-kubelet-client-crt", Authority.ROOT),
    FRONT_PROXY_CLIENT("kas-aggregator-crt", Authority.FRONT_PROXY),
    CONTROLLER_MANAGER_SERVER("kcm-server", Authority.ROOT),
    CONTROLLER_MANAGER_CLIENT("kube-controller-manager-kubeconfig", Authority.ROOT),
    SCHEDULER_SERVER("scheduler-server", Authority.ROOT),
    SCHEDULER_CLIENT("kube-scheduler-kubeconfig", Authority.ROOT),
    KONNECTIVITY_SERVER("konnectivity-cluster", Authority.KONNECTIVITY),
    KONNECTIVITY_AGENT(Names.KONNECTIVITY_AGENT, Authority.KONNECTIVITY),
    ADMIN(Names.ADMIN_KUBECONFIG, Authority.ROOT),
    /** The same access, under {@code spec.kubeAPIServerDNSName}. */
    CUSTOM_ADMIN(Names.CUSTOM_ADMIN_KUBECONFIG, Authority.ROOT),

    /** For Hostplane's own services, at the internal address. It needs no binding, and is not published. */
    SERVICE_NETWORK_ADMIN(Names.SERVICE_NETWORK_KUBECONFIG, Authority.ROOT);

    /** The admin kubeconfigs that users get. */
    static final Set<Leaf> PUBLISHED = Collections.unmodifiableSet(EnumSet.of(ADMIN, CUSTOM_ADMIN));

    /** The only name under which the API server accepts a front proxy. */
    public static final String FRONT_PROXY_NAME = "front-proxy-client";

    private final String secret;
    private final Authority authority;

    Leaf(String secret, Authority authority) {
        this.secret = secret;
        this.authority = authority;
    }

    public String secret() {
        return secret;
    }

    public SecretFile certificate() {
        return new SecretFile(secret, "tls.crt");
    }

    public SecretFile key() {
        return new SecretFile(secret, "tls.key");
    }

    /** Only the API server's clients have one. */
    public SecretFile kubeconfig() {
        return new SecretFile(secret, Names.KUBECONFIG_KEY);
    }

    Authority authority() {
        return authority;
    }

    boolean isNeeded(Settings settings, Addresses addresses) {
        return switch (authority) {
            case ETCD -> settings.externalEtcd().isEmpty();
            case KONNECTIVITY -> addresses.tunnel().isPresent();
            case ROOT, FRONT_PROXY ->
                this != CUSTOM_ADMIN || settings.configuration().dnsName().isPresent();
        };
    }

    Identity identity(Settings settings, Addresses addresses) {
        return switch (this) {
            // etcd is also a client of itself, for its HTTP gateway.
            case ETCD_SERVER -> Identity.peer("etcd-server", etcdHosts(addresses));
            case ETCD_PEER -> Identity.peer("etcd-peer", etcdHosts(addresses));
            case ETCD_CLIENT -> Identity.client("kube-apiserver-etcd-client");
            case API_SERVER -> Identity.server("kube-apiserver", apiServerHosts(settings, addresses));
            case KUBELET_CLIENT -> Identity.client("kube-apiserver-kubelet-client");
            case FRONT_PROXY_CLIENT -> Identity.client(FRONT_PROXY_NAME);
            case CONTROLLER_MANAGER_SERVER -> Identity.server("kube-controller-manager", addresses.localHosts());
            case CONTROLLER_MANAGER_CLIENT -> Identity.client("system:kube-controller-manager");
            case SCHEDULER_SERVER -> Identity.server("kube-scheduler", addresses.localHosts());
            case SCHEDULER_CLIENT -> Identity.client("system:kube-scheduler");
            case KONNECTIVITY_SERVER ->
                Identity.server(
                        "konnectivity-server",
                        List.of(addresses.tunnel().orElseThrow().host()));
            case KONNECTIVITY_AGENT -> Identity.client("konnectivity-agent");
            case ADMIN, CUSTOM_ADMIN -> settings.safeguards().admin();
            case SERVICE_NETWORK_ADMIN -> Identity.client("system:admin", Names.MASTERS_GROUP);
        };
    }

    /** The API server as the holder's kubeconfig names it, if the holder has one. */
    Optional<Endpoint> server(Settings settings, Addresses addresses) {
        return switch (this) {
            case ADMIN -> Optional.of(addresses.published());
            case CUSTOM_ADMIN ->
                settings.configuration()
                        .dnsName()
                        .map(name -> new Endpoint(
                                name.toString(), addresses.published().port()));
            case CONTROLLER_MANAGER_CLIENT, SCHEDULER_CLIENT, SERVICE_NETWORK_ADMIN ->
                Optional.of(addresses.internal());
            default -> Optional.empty();
        };
    }

    private static List<String> etcdHosts(Addresses addresses) {
        return Stream.concat(addresses.localHosts().stream(), addresses.etcdHosts().stream())
                .toList();
    }

    private static List<String> apiServerHosts(Settings settings, Addresses addresses) {
        return Stream.concat(
                        ownApiServerHosts(settings, addresses).stream(),
                        settings.configuration().dnsName().map(Host::toString).stream())
                .toList();
    }

    /** The names under which the API server's clients expect the cluster's own CA. */
    public static List<String> ownApiServerHosts(Settings settings, Addresses addresses) {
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
