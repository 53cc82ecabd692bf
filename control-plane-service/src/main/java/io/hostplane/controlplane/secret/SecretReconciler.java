package io.hostplane.controlplane.secret;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.spec.UserKeys;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Pki;
import io.hostplane.support.spec.KonnectivityEndpoint;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Makes and stores a control plane's Secrets.  */
public final class SecretReconciler {
    private final Context<HostedControlPlane> context;
    private final Applier applier;
    private final Pki pki;
    private final Settings settings;
    private final List<Leaf> knownLeaves;
    private final Map<String, Secret> stored = new HashMap<>();

    /** The last argument lists every certificate that a cluster can have, whether or not this one needs it. */
    public SecretReconciler(
            Context<HostedControlPlane> context, Applier applier, Pki pki, Settings settings, List<Leaf> knownLeaves) {
        this.context = context;
        this.applier = applier;
        this.pki = pki;
        this.settings = settings;
        this.knownLeaves = knownLeaves;
    }

    /** Issues the given certificates, and stores all Secrets. The last argument says whether the runtime holds data of this cluster. */
    public ControlPlaneSecrets apply(List<Leaf> leaves, Addresses addresses, Instant now, boolean hasData) {
        Function<String, Secret> provided = providedSecrets();
        KeyMaterial keys = keyMaterial(hasData);

        Optional<Secret> lastConfig = settings.encrypts() ? find(EncryptionConfig.FILE.secret()) : Optional.empty();
        boolean hasOwnKey =
                settings.encrypts() && settings.encryptionKeySecrets().isEmpty();
        if (hasOwnKey
                && lastConfig.isEmpty()
                && !settings.target().encryptedWith().isEmpty()) {
            // The record of the keys may be missing too, so it cannot be relied on to notice this.
            throw KeyMaterial.lost(
                    "Secret %s/%s is missing.".formatted(settings.namespace(), EncryptionConfig.FILE.secret()));
        }
        List<byte[]> encryptionKeys = hasOwnKey
                ? List.of(EncryptionConfig.ownKey(lastConfig))
                : settings.encryptionKeySecrets().stream()
                        .map(provided)
                        .map(UserKeys::encryptionKey)
                        .toList();
        Optional<ConfigMap> recorded = applier.find(ConfigMap.class, settings.namespace(), KeyRecord.NAME);
        boolean wasPlain =
                hasData && recorded.filter(it -> !KeyRecord.knowsEncryption(it)).isPresent();
        Optional<Secret> encryption = Optional.empty();
        if (settings.encrypts()) {
            Secret config = EncryptionConfig.secret(
                    settings.namespace(), encryptionKeys, lastConfig, settings.target(), wasPlain);
            encryption = Optional.of(hasOwnKey ? EncryptionConfig.withOwnKey(config, encryptionKeys.get(0)) : config);
        }
        ConfigMap record = KeyRecord.next(
                settings.namespace(), keys, encryption, settings.target().encryptedWith(), recorded);
        // In this order, the record never names a key that was not stored.
        encryption.ifPresent(this::store);
        applier.createOrUpdate(record);
        new SafeguardStore(applier, context.getPrimaryResource()).add(settings.safeguards());

        List<Instant> renewals = new ArrayList<>();
        List<Instant> expiries = new ArrayList<>();
        if (!keys.previousKeysAt(now).isEmpty()) {
            keys.previousUntil().ifPresent(renewals::add);
        }
        for (Leaf leaf : leaves) {
            LeafSecret desired = LeafSecret.of(leaf, find(leaf.secret()), settings, addresses, keys, now, pki::issue);
            store(desired.secret());
            renewals.add(desired.renewAt());
            expiries.add(desired.expiresAt());
        }
        store(TokenKeys.secret(
                settings.namespace(), keys, settings.signingKeySecret().map(provided), now));
        if (settings.target().trust() != RolloutTarget.Trust.ONE_CA) {
            store(Secrets.ofCredential(
                    settings.namespace(),
                    Rotations.SIGNER_CERTIFICATE.secret(),
                    keys.signer(Authority.ROOT, false, settings.target().trust())));
        }
        settings.datastore().derivedSecrets(provided).forEach(this::store);
        if (addresses.tunnel().isPresent()) {
            store(EgressConfig.secret(settings.namespace()));
            String authority = Secrets.text(
                            requireNonNull(stored.get(Authority.KONNECTIVITY.secret())),
                            Authority.KONNECTIVITY.certificate().entry())
                    .orElseThrow();
            applier.createOrUpdate(
                    new KonnectivityEndpoint(addresses.tunnel().get(), authority).toConfigMap(settings.namespace()));
        }
        settings.configuration()
                .filesBySecret()
                .forEach((name, entries) -> store(Secrets.of(settings.namespace(), name, entries)));
        return new ControlPlaneSecrets(
                Map.copyOf(stored),
                Collections.min(renewals),
                Collections.min(expiries),
                keys.rotateAt(),
                encryptionKeys.stream().findFirst().map(EncryptionConfig::nameOf));
    }

    private KeyMaterial keyMaterial(boolean hasData) {
        KeyMaterial.SECRETS.forEach(
                name -> find(name).ifPresent(secret -> stored.put(name, applier.createOrAdopt(secret))));
        // Leaves are issued only once all key material exists, so a start that was cut short can still be completed.
        boolean established = hasData
                || context.getPrimaryResource().status().kubeConfig() != null
                || knownLeaves.stream()
                        .anyMatch(leaf -> applier.cached(Secret.class, settings.namespace(), leaf.secret())
                                .isPresent());
        for (String name : KeyMaterial.missing(settings.namespace(), stored.keySet(), established)) {
            stored.put(name, applier.createOrAdopt(KeyMaterial.generate(name, settings, pki)));
        }
        return KeyMaterial.read(stored);
    }

    private Function<String, Secret> providedSecrets() {
        Function<String, ResourceID> id = name -> new ResourceID(name, settings.namespace());
        Set<ResourceID> names = settings.providedSecrets().map(id).collect(Collectors.toSet());
        Map<ResourceID, Secret> found = ReferencedObjects.read(context, Secret.class, names);
        return name -> Optional.ofNullable(found.get(id.apply(name)))
                .orElseThrow(() -> new Problem(
                        Reasons.SECRET_NOT_FOUND,
                        "Secret %s/%s, which the HostedControlPlane names, does not exist. Create it."
                                .formatted(settings.namespace(), name)));
    }

    private Optional<Secret> find(String name) {
        return applier.find(Secret.class, settings.namespace(), name);
    }

    private void store(Secret secret) {
        stored.put(secret.getMetadata().getName(), applier.createOrUpdate(secret));
    }
}
