package io.hostplane.controlplane.secret;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.contract.Names;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.remote.Access;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Kubeconfig;
import io.hostplane.pki.Pki;
import io.hostplane.pki.Renewal;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The certificates that a control plane has now. Each can be issued again from what it says itself, so a setting that is refused
 * holds up neither a renewal nor a revocation.
 */
public record IssuedLeaves(Applier applier, Pki pki, String namespace) {
    /**
     * The certificates after a renewal.
     *
     * @param secrets each with the time at which its certificate was issued
     * @param expiresAt when the first expires; empty if there is none
     */
    public record Renewed(List<Issued> secrets, Optional<Instant> expiresAt) {}

    /** A certificate's Secret. A program that started before that time has read an earlier one. */
    public record Issued(Secret secret, Instant at) {
        public String name() {
            return secret.getMetadata().getName();
        }

        @Override
        public String toString() {
            return name();
        }
    }

    private record Held(Leaf leaf, Secret secret, Credential credential) {}

    /** Renews the certificates that are due, with the names and the CA that they have. */
    public Renewed renew(List<Leaf> leaves, Instant now) {
        List<Held> all = leaves.stream()
                .flatMap(leaf -> held(leaf).stream())
                .map(held -> renewIfDue(held, now))
                .toList();
        return new Renewed(
                all.stream()
                        .map(held -> new Issued(
                                held.secret(),
                                Renewal.issuedAt(held.credential().certificate())))
                        .toList(),
                firstExpiry(all.stream()));
    }

    /** When the first of the stored certificates expires. None outlives its CA. */
    public Optional<Instant> expiry(List<Leaf> leaves) {
        return firstExpiry(leaves.stream().flatMap(leaf -> held(leaf).stream()));
    }

    private static Optional<Instant> firstExpiry(Stream<Held> leaves) {
        return leaves.map(held -> held.credential().certificate().getNotAfter().toInstant())
                .min(Comparator.naturalOrder());
    }

    /** Gives the admin kubeconfigs this identity, unless they have it. */
    public void publishAdmin(Identity admin) {
        Leaf.PUBLISHED.stream()
                .flatMap(leaf -> held(leaf).stream())
                .filter(held -> !Identity.of(held.credential().certificate()).equals(admin))
                .forEach(held -> issuerOf(held).ifPresent(authority -> issueAgain(held, admin, authority)));
    }

    public boolean isAdmin(Identity admin) {
        return held(Leaf.ADMIN)
                .map(held -> Identity.of(held.credential().certificate()))
                .equals(Optional.of(admin));
    }

    /** The credentials with which this service reaches the guest. */
    public Optional<Access> access() {
        return applier.cached(Secret.class, namespace, Leaf.SERVICE_NETWORK_ADMIN.secret())
                .map(secret -> Access.of(secret, Names.KUBECONFIG_KEY));
    }

    private Held renewIfDue(Held held, Instant now) {
        X509Certificate certificate = held.credential().certificate();
        if (now.isBefore(Renewal.dueAt(certificate))) {
            return held;
        }
        return issuerOf(held)
                .filter(authority -> !now.isBefore(Renewal.dueAt(held.credential(), authority)))
                .map(authority -> issueAgain(held, Identity.of(certificate), authority))
                .orElse(held);
    }

    private Held issueAgain(Held held, Identity identity, Credential authority) {
        Leaf leaf = held.leaf();
        Credential issued = pki.issue(identity, authority);
        Optional<Kubeconfig> kubeconfig = Optional.of(held.secret())
                .filter(secret -> secret.getData().containsKey(leaf.kubeconfig().entry()))
                .map(secret -> Access.of(secret, leaf.kubeconfig().entry()))
                .map(old ->
                        new Kubeconfig(namespace, old.server(), old.authority().orElse(authority.bundlePem())));
        return new Held(
                leaf, applier.createOrUpdate(LeafSecret.secret(namespace, leaf, identity, issued, kubeconfig)), issued);
    }

    /** The CA that signed the certificate, or nothing if that CA is lost or was replaced. */
    private Optional<Credential> issuerOf(Held held) {
        Authority authority = held.leaf().authority();
        return applier.cached(Secret.class, namespace, authority.secret()).stream()
                .flatMap(secret -> Stream.of(authority.key().entry(), Rotations.NEXT_KEY)
                        .flatMap(key -> readAuthority(secret, authority, key).stream()))
                .filter(candidate -> Renewal.isSignedBy(held.credential().certificate(), candidate.certificate()))
                .findFirst();
    }

    private static Optional<Credential> readAuthority(Secret secret, Authority authority, String keyEntry) {
        try {
            return Secrets.text(secret, keyEntry)
                    .map(key -> Credential.read(
                            Secrets.text(secret, authority.certificate().entry())
                                    .orElse(""),
                            key));
        } catch (InvalidPemException e) {
            return Optional.empty();
        }
    }

    private Optional<Held> held(Leaf leaf) {
        return applier.cached(Secret.class, namespace, leaf.secret())
                .flatMap(
                        secret -> Secrets.findCredential(secret).map(credential -> new Held(leaf, secret, credential)));
    }
}
