package io.hostplane.ignition.endpoint;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.cache.Changes;
import io.hostplane.common.cache.InformerCache;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.status.Problem;
import io.hostplane.ignition.Address;
import io.hostplane.ignition.authority.AuthoritySecret;
import io.hostplane.pki.AuthorityRotation;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pki;
import io.hostplane.pki.Renewal;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * The CA that all user data pins, and the listener's certificate: two Secrets in the service's own namespace. Readiness does not wait
 * for the certificate, since in a rollout that first sets the address the old leader would issue none.
 */
@Component
public final class FleetKeys extends InformerCache {
    static final String AUTHORITY = IgnitionEndpoint.FLEET_AUTHORITY;
    static final String SERVING = "hostplane-ignition-serving-cert";

    private static final Logger LOG = LoggerFactory.getLogger(FleetKeys.class);

    private static final AuthorityRotation ROTATION = new AuthorityRotation(IgnitionEndpoint.FLEET_AUTHORITY);

    /**
     * The CA, and a serving certificate from it that is not yet due for renewal.
     *
     * @param rotationAt when the next step of the CA's rotation is due
     */
    record Keys(Credential authority, Credential serving, Optional<Instant> rotationAt) {
        /** When the certificate's renewal or a rotation step is due, or a user's own CA expires. */
        Instant goodUntil() {
            return Collections.min(List.of(
                    Renewal.dueAt(serving, authority),
                    rotationAt.orElse(authority.certificate().getNotAfter().toInstant())));
        }
    }

    private final KubernetesClient client;
    private final Pki pki;
    private final String namespace;
    private final Changes<Secret> changes = new Changes<>();
    private final SharedIndexInformer<Secret> cachedAuthority;
    private final SharedIndexInformer<Secret> cachedServing;

    FleetKeys(KubernetesClient client, Pki pki, OperatorNamespace operatorNamespace) {
        this.client = client;
        this.pki = pki;
        this.namespace = operatorNamespace.namespace();
        this.cachedAuthority = informers.add(secret(AUTHORITY), changes::announce);
        this.cachedServing = informers.add(secret(SERVING), changes::announce);
    }

    public Changes<Secret> changes() {
        return changes;
    }

    /** The CA that signs, from the cache. */
    Optional<Credential> authority() {
        return cached(cachedAuthority).flatMap(Secrets::findCredential);
    }

    /** The listener's certificate, from the cache. */
    public Optional<Credential> serving() {
        return cached(cachedServing).flatMap(Secrets::findCredential);
    }

    /**
     * Creates, rotates and renews the keys as needed. It makes no request if nothing is due. Only the leader may call
     * it.
     *
     * @param pinned whether a cluster has been given a CA, in which case a lost CA is not replaced
     */
    synchronized Keys ensure(Address address, BooleanSupplier pinned, Instant now) {
        Identity identity =
                Identity.server("hostplane-ignition", List.of(address.host().toString()));
        Optional<Keys> known = cached(cachedAuthority)
                .map(FleetKeys::asAuthority)
                .filter(held -> !held.isDue(now))
                .flatMap(held -> keys(held, serving(), identity, now));
        if (known.isPresent()) {
            return known.get();
        }

        // Before anything is written, the Secrets are read from the API server, since the cache may be stale.
        AuthoritySecret held = rotate(
                asAuthority(Optional.ofNullable(secret(AUTHORITY).get()).orElseGet(() -> createAuthority(pinned))),
                now);
        Optional<Secret> stored = Optional.ofNullable(secret(SERVING).get());
        return keys(held, stored.flatMap(Secrets::findCredential), identity, now)
                .orElseGet(
                        () -> new Keys(held.signer(now), issue(identity, held.signer(now), stored), held.nextStepAt()));
    }

    /** Empty if the certificate must be issued. */
    private static Optional<Keys> keys(
            AuthoritySecret held, Optional<Credential> serving, Identity identity, Instant now) {
        Credential authority = held.signer(now);
        return serving.filter(leaf -> !Renewal.isDue(leaf, identity, authority, now))
                .map(leaf -> new Keys(authority, leaf, held.nextStepAt()));
    }

    private AuthoritySecret rotate(AuthoritySecret held, Instant now) {
        if (!held.isDue(now)) {
            return held;
        }
        Secret changed = MergePatch.send(client, held.secret(), held.advance(pki, now));
        LOG.info("Advanced the rotation of the CA in {}", Metadata.describe(changed));
        return asAuthority(changed);
    }

    private Secret createAuthority(BooleanSupplier pinned) {
        if (pinned.getAsBoolean()) {
            throw new Problem(
                    Reasons.KEY_MATERIAL_LOST,
                    "Secret %s/%s is gone, and user data pins its CA. Restore it. To start with a new CA, for which all boot data must be fetched again, run: kubectl delete configmaps --all-namespaces --selector %s=%s"
                            .formatted(namespace, AUTHORITY, Metadata.CONTROLLER_LABEL, EndpointReconciler.NAME));
        }
        Secret created = client.resource(Secrets.ofCredential(namespace, AUTHORITY, pki.newAuthority(ROTATION.name())))
                .create();
        LOG.info("Created {}", Metadata.describe(created));
        return created;
    }

    private Credential issue(Identity identity, Credential authority, Optional<Secret> stored) {
        Credential leaf = pki.issue(identity, authority);
        Secret secret = Secrets.ofCredential(namespace, SERVING, leaf);
        stored.ifPresentOrElse(
                old -> MergePatch.sendIfUnchanged(client, old, Map.of("data", secret.getData())),
                () -> client.resource(secret).create());
        LOG.info("Issued a certificate for {} into {}", identity.hosts(), Metadata.describe(secret));
        return leaf;
    }

    private static AuthoritySecret asAuthority(Secret secret) {
        return new AuthoritySecret(
                secret, ROTATION, "Put a CA into its entries %s and %s.".formatted(Secrets.CERTIFICATE, Secrets.KEY));
    }

    private Resource<Secret> secret(String name) {
        return client.secrets().inNamespace(namespace).withName(name);
    }

    private static Optional<Secret> cached(SharedIndexInformer<Secret> informer) {
        return informer.getStore().list().stream().findFirst();
    }
}
