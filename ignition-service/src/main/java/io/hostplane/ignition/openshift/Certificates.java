package io.hostplane.ignition.openshift;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.value.Host;
import io.hostplane.common.apply.Secrets;
import io.hostplane.ignition.authority.AuthoritySecret;
import io.hostplane.pki.AuthorityRotation;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pki;
import io.hostplane.pki.Renewal;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The CA that workers' user data pins, and the certificate that they are shown. */
final class Certificates {
    static final String AUTHORITY = IgnitionEndpoint.OPENSHIFT_AUTHORITY;
    static final String SERVING = "ignition-server-serving-cert";

    /** HyperShift's CA has this name too, so one that was taken over is rotated. */
    private static final AuthorityRotation ROTATION = new AuthorityRotation("ignition-root-ca");

    private static final Duration MARGIN = Duration.ofDays(30);

    private final Pki pki;
    private final Duration margin;

    /**
     * The Secret of the serving certificate.
     *
     * @param renewAt when its renewal or a step of the CA's rotation is due. It is empty if the certificate expires
     *     with a user's own CA.
     */
    record Serving(Secret secret, Optional<Instant> renewAt) {}

    Certificates(Pki pki, Duration lifetime) {
        this.pki = pki;
        // A short-lived certificate would otherwise be due as soon as it is issued.
        this.margin = Collections.min(List.of(MARGIN, lifetime.dividedBy(3)));
    }

    Secret newAuthority(String namespace) {
        return Secrets.ofCredential(namespace, AUTHORITY, pki.newAuthority(ROTATION.name()));
    }

    /** The merge patch for the CA's Secret, if a step of its rotation is due. */
    Optional<ObjectNode> rotation(Secret authority, Instant now) {
        AuthoritySecret stored = asAuthority(authority);
        return stored.isDue(now) ? Optional.of(stored.advance(pki, now)) : Optional.empty();
    }

    /** Reuses the existing certificate unless it is damaged, about to expire, for other hosts or from another CA. */
    Serving serving(Secret authoritySecret, Optional<Secret> existing, List<Host> hosts, Instant now) {
        String namespace = authoritySecret.getMetadata().getNamespace();
        AuthoritySecret stored = asAuthority(authoritySecret);
        Credential authority = stored.signer(now);
        Identity identity = new Identity(
                IgnitionServerInputs.SERVER,
                List.of("openshift"),
                hosts.stream().map(Host::toString).toList(),
                false);
        // Renewal is asked about the names and the CA alone: the age is judged by our margin.
        Optional<Credential> reusable = existing.flatMap(Secrets::findCredential)
                .filter(held -> !Renewal.isDue(held, identity, authority, Instant.MIN))
                .filter(held -> renewAt(held, authority).map(now::isBefore).orElse(true));
        if (reusable.isPresent()) {
            Map<String, String> entries = new TreeMap<>(existing.orElseThrow().getData());
            entries.keySet().retainAll(Set.of(Secrets.CERTIFICATE, Secrets.KEY));
            return new Serving(
                    Secrets.ofEncoded(namespace, SERVING, "kubernetes.io/tls", entries),
                    dueAt(reusable.get(), stored, now));
        }
        Credential issued = pki.issue(identity, authority);
        return new Serving(Secrets.ofCredential(namespace, SERVING, issued), dueAt(issued, stored, now));
    }

    private static AuthoritySecret asAuthority(Secret secret) {
        return new AuthoritySecret(secret, ROTATION, "Restore it, or delete it to get a new CA and new user data.");
    }

    private Optional<Instant> dueAt(Credential leaf, AuthoritySecret authority, Instant now) {
        return Stream.concat(renewAt(leaf, authority.signer(now)).stream(), authority.nextStepAt().stream())
                .min(Comparator.naturalOrder());
    }

    private Optional<Instant> renewAt(Credential leaf, Credential authority) {
        return end(authority).isAfter(end(leaf)) ? Optional.of(end(leaf).minus(margin)) : Optional.empty();
    }

    private static Instant end(Credential credential) {
        return credential.certificate().getNotAfter().toInstant();
    }
}
