package io.hostplane.controlplane.secret;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.common.apply.Secrets;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Kubeconfig;
import io.hostplane.pki.Renewal;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;

/**
 * The Secret of one leaf.
 *
 * @param renewAt when its age will call for a new certificate
 */
record LeafSecret(Secret secret, Instant renewAt, Instant expiresAt) {
    /** Keeps the existing certificate unless it is damaged or due. Only then is the issuer called. */
    static LeafSecret of(
            Leaf leaf,
            Optional<Secret> existing,
            Settings settings,
            Addresses addresses,
            KeyMaterial keys,
            Instant now,
            BiFunction<Identity, Credential, Credential> issuer) {
        Identity identity = leaf.identity(settings, addresses);
        Credential authority = keys.signer(
                leaf.authority(),
                leaf == Leaf.KUBELET_CLIENT || !identity.hosts().isEmpty(),
                settings.stage().trust());
        Credential credential = existing.flatMap(secret -> read(leaf, secret))
                .filter(held -> !Renewal.isDue(held, identity, authority, now))
                .orElseGet(() -> issuer.apply(identity, authority));

        Map<String, String> entries = new TreeMap<>(Map.of(
                leaf.certificate().entry(),
                credential.certificatePem(),
                leaf.key().entry(),
                credential.keyPem()));
        String trusted = authority.bundlePem()
                + (leaf == Leaf.CUSTOM_ADMIN ? settings.configuration().authoritiesOfDnsName() : "");
        leaf.server(settings, addresses)
                .ifPresent(server -> entries.put(
                        leaf.kubeconfig().entry(),
                        new Kubeconfig(settings.namespace(), server.url(), trusted)
                                .withCertificate(identity.name(), credential)));
        return new LeafSecret(
                Secrets.of(settings.namespace(), leaf.secret(), entries),
                Renewal.dueAt(credential, authority),
                credential.certificate().getNotAfter().toInstant());
    }

    private static Optional<Credential> read(Leaf leaf, Secret secret) {
        try {
            return Optional.of(Credential.read(
                    Secrets.text(secret, leaf.certificate().entry()).orElse(""),
                    Secrets.text(secret, leaf.key().entry()).orElse("")));
        } catch (InvalidPemException e) {
            return Optional.empty();
        }
    }
}
