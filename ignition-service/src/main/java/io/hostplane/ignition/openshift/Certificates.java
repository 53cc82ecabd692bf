package io.hostplane.ignition.openshift;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.value.Host;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pki;
import io.hostplane.pki.Renewal;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The CA that workers' user data pins, and the certificate that they are shown. */
final class Certificates {
    static final String AUTHORITY = "ignition-server-ca-cert";
    static final String SERVING = "ignition-server-serving-cert";

    private static final Duration MARGIN = Duration.ofDays(30);

    private final Pki pki;
    private final Duration margin;

    /**
     * The Secret of the serving certificate.
     *
     * @param renewAt empty if it ends with its CA, since a new one would last no longer
     */
    record Serving(Secret secret, Optional<Instant> renewAt) {}

    Certificates(Pki pki, Duration lifetime) {
        this.pki = pki;
        // A short-lived certificate would otherwise be due as soon as it is issued.
        this.margin = Collections.min(List.of(MARGIN, lifetime.dividedBy(3)));
    }

    Secret newAuthority(String namespace) {
        return Secrets.ofCredential(namespace, AUTHORITY, pki.newAuthority("ignition-root-ca"));
    }

    /** Keeps the existing entries unless they are damaged, near their end, for other hosts or of another CA. */
    Serving serving(Secret authoritySecret, Optional<Secret> existing, List<Host> hosts, Instant now) {
        String namespace = authoritySecret.getMetadata().getNamespace();
        Credential authority = Secrets.findCredential(authoritySecret)
                .filter(held -> held.isAuthority() && now.isBefore(end(held)))
                .orElseThrow(() -> Problem.invalid(
                        "%s holds no valid CA with its key in %s and %s. Restore it, or delete it to get a new CA and new user data."
                                .formatted(Metadata.describe(authoritySecret), Secrets.CERTIFICATE, Secrets.KEY)));
        Identity identity = new Identity(
                Site.SERVER,
                List.of("openshift"),
                hosts.stream().map(Host::toString).toList(),
                false);
        // Renewal is asked about the names and the CA alone: the age is judged by our margin.
        Optional<Credential> kept = existing.flatMap(Secrets::findCredential)
                .filter(held -> !Renewal.isDue(held, identity, authority, Instant.MIN))
                .filter(held -> renewAt(held, authority).map(now::isBefore).orElse(true));
        if (kept.isPresent()) {
            Map<String, String> entries = new TreeMap<>(existing.orElseThrow().getData());
            entries.keySet().retainAll(Set.of(Secrets.CERTIFICATE, Secrets.KEY));
            return new Serving(
                    Secrets.ofEncoded(namespace, SERVING, "kubernetes.io/tls", entries),
                    renewAt(kept.get(), authority));
        }
        Credential issued = pki.issue(identity, authority);
        return new Serving(Secrets.ofCredential(namespace, SERVING, issued), renewAt(issued, authority));
    }

    private Optional<Instant> renewAt(Credential leaf, Credential authority) {
        return Optional.of(end(leaf)).filter(end(authority)::isAfter).map(end -> end.minus(margin));
    }

    private static Instant end(Credential credential) {
        return credential.certificate().getNotAfter().toInstant();
    }
}
