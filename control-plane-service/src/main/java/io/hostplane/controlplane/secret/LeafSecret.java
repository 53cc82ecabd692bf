package io.hostplane.controlplane.secret;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.common.apply.Secrets;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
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
        Optional<Credential> present = existing.flatMap(Secrets::findCredential);
        // A published kubeconfig gets another group only once the guest has bound that: see IssuedLeaves.publishAdmin.
        Identity identity = present.filter(
                        held -> Leaf.PUBLISHED.contains(leaf) && keys.hasSigned(Authority.ROOT, held))
                .map(held -> Identity.of(held.certificate()))
                .orElseGet(() -> leaf.identity().apply(settings, addresses));
        Credential authority = keys.signer(
                leaf.authority(),
                leaf.seenByKubelets() || !identity.hosts().isEmpty(),
                settings.target().trust());
        Credential credential = present.filter(held -> !Renewal.isDue(held, identity, authority, now))
                .orElseGet(() -> issuer.apply(identity, authority));

        String trusted = authority.bundlePem()
                + (leaf.equals(Leaf.CUSTOM_ADMIN) ? settings.configuration().authoritiesOfDnsName() : "");
        Optional<Kubeconfig> kubeconfig = leaf.server()
                .apply(settings, addresses)
                .map(server -> new Kubeconfig(settings.namespace(), server.url(), trusted));
        return new LeafSecret(
                secret(settings.namespace(), leaf, identity, credential, kubeconfig),
                Renewal.dueAt(credential, authority),
                credential.certificate().getNotAfter().toInstant());
    }

    static Secret secret(
            String namespace, Leaf leaf, Identity identity, Credential credential, Optional<Kubeconfig> kubeconfig) {
        Map<String, String> entries = new TreeMap<>(Map.of(
                leaf.certificate().entry(),
                credential.certificatePem(),
                leaf.key().entry(),
                credential.keyPem()));
        kubeconfig.ifPresent(
                it -> entries.put(leaf.kubeconfig().entry(), it.withCertificate(identity.name(), credential)));
        return Secrets.of(namespace, leaf.secret(), entries);
    }
}
