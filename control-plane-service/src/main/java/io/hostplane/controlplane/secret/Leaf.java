package io.hostplane.controlplane.secret;

import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.controlplane.configuration.SecretFile;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Identity;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * A certificate that one of a control plane's CAs issues, and the Secret that holds it. Each has one holder and one purpose.
 *
 * @param identity the subject and the host names
 * @param server the API server's address in the Secret's kubeconfig; empty if the Secret has no kubeconfig
 * @param seenByKubelets whether this is a client certificate that kubelets verify. During a CA rotation it changes as late as the serving certificates.
 */
public record Leaf(
        String secret,
        Authority authority,
        BiFunction<Settings, Addresses, Identity> identity,
        BiFunction<Settings, Addresses, Optional<Endpoint>> server,
        boolean seenByKubelets) {
    /** The admin kubeconfig that users get. */
    public static final Leaf ADMIN =
            admin(Names.ADMIN_KUBECONFIG, (settings, addresses) -> Optional.of(addresses.published()));

    /** The admin kubeconfig for the name in {@code spec.kubeAPIServerDNSName}. */
    public static final Leaf CUSTOM_ADMIN = admin(
            Names.CUSTOM_ADMIN_KUBECONFIG,
            (settings, addresses) -> settings.configuration()
                    .dnsName()
                    .map(name ->
                            new Endpoint(name.toString(), addresses.published().port())));

    /** The kubeconfig of Hostplane's own services. Its group needs no role binding, and users do not get it. */
    public static final Leaf SERVICE_NETWORK_ADMIN =
            internalKubeconfig(Names.SERVICE_NETWORK_KUBECONFIG, Identity.client("system:admin", Names.MASTERS_GROUP));

    /** The admin kubeconfigs that users get. */
    static final List<Leaf> PUBLISHED = List.of(ADMIN, CUSTOM_ADMIN);

    public static Leaf of(String secret, Authority authority, BiFunction<Settings, Addresses, Identity> identity) {
        return new Leaf(secret, authority, identity, (settings, addresses) -> Optional.empty(), false);
    }

    public static Leaf client(String secret, Authority authority, String user) {
        return of(secret, authority, (settings, addresses) -> Identity.client(user));
    }

    /** The serving certificate of a program that is reached only from its own host. */
    public static Leaf localServer(String secret, String name) {
        return of(secret, Authority.ROOT, (settings, addresses) -> Identity.server(name, addresses.localHosts()));
    }

    /** A client certificate with a kubeconfig for the API server's internal address. */
    public static Leaf internalKubeconfig(String secret, Identity user) {
        return new Leaf(
                secret,
                Authority.ROOT,
                (settings, addresses) -> user,
                (settings, addresses) -> Optional.of(addresses.internal()),
                false);
    }

    private static Leaf admin(String secret, BiFunction<Settings, Addresses, Optional<Endpoint>> server) {
        return new Leaf(
                secret,
                Authority.ROOT,
                (settings, addresses) -> settings.safeguards().admin(),
                server,
                false);
    }

    public Leaf shownToKubelets() {
        return new Leaf(secret, authority, identity, server, true);
    }

    public SecretFile certificate() {
        return new SecretFile(secret, "tls.crt");
    }

    public SecretFile key() {
        return new SecretFile(secret, "tls.key");
    }

    /** The entry exists only if the leaf has a {@link #server}. */
    public SecretFile kubeconfig() {
        return new SecretFile(secret, Names.KUBECONFIG_KEY);
    }
}
