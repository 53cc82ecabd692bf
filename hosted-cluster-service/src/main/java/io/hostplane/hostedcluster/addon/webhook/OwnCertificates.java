package io.hostplane.hostedcluster.addon.webhook;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problems;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pki;
import io.hostplane.pki.Renewal;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The webhooks' CA and certificate, in two Secrets of the service's namespace. Nothing pins the CA, so it is replaced when it is
 * due or damaged. The previous CA stays trusted too, since replicas take a while to serve the new certificate.
 */
record OwnCertificates(Applier applier, Pki pki, String namespace, Instant now) {
    static final String AUTHORITY = "hostplane-webhook-ca";
    static final String SERVING = "hostplane-webhook-serving-cert";

    /** Returns the CA, whose bundle the API server must trust. */
    Credential authority() {
        Optional<Credential> stored = read(AUTHORITY).filter(Credential::isAuthority);
        return stored.filter(authority -> now.isBefore(Renewal.dueAt(authority.certificate())))
                .orElseGet(() -> {
                    Credential next = pki.newAuthority(AUTHORITY);
                    List<X509Certificate> bundle = Stream.concat(
                                    Stream.of(next.certificate()), stored.map(Credential::certificate).stream())
                            .toList();
                    return store(AUTHORITY, new Credential(next.key(), next.certificate(), bundle));
                });
    }

    boolean hasServing() {
        return read(SERVING).isPresent();
    }

    /** Issues the serving certificate if it is missing or due. Returns when it or the CA must next be renewed. */
    Instant ensureServing(String host, Credential authority) {
        Identity identity = Identity.server("hostplane-webhooks", List.of(host));
        Credential leaf = read(SERVING)
                .filter(stored -> !Renewal.isDue(stored, identity, authority, now))
                .orElseGet(() -> store(SERVING, pki.issue(identity, authority)));
        return Collections.min(List.of(Renewal.dueAt(authority.certificate()), Renewal.dueAt(leaf, authority)));
    }

    private Optional<Credential> read(String name) {
        return applier.find(Secret.class, namespace, name)
                .flatMap(secret -> new Problems().attempt(() -> Secrets.credential(secret)));
    }

    /** Returns the stored credential, which is another leader's if that one created the Secret first. */
    private Credential store(String name, Credential credential) {
        Secret wanted = Secrets.of(
                namespace, name, Map.of(Secrets.CERTIFICATE, credential.bundlePem(), Secrets.KEY, credential.keyPem()));
        Secret stored = applier.find(Secret.class, namespace, name).orElse(null);
        if (stored == null) {
            return Secrets.credential(applier.createOrAdopt(wanted));
        }
        Map<String, String> metadata =
                Map.of("resourceVersion", stored.getMetadata().getResourceVersion());
        return Secrets.credential(applier.patch(stored, Map.of("metadata", metadata, "data", wanted.getData())));
    }
}
