package io.hostplane.ignition.token;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.BootGrant;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.PoolRecord;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.cache.Changes;
import io.hostplane.common.cache.InformerCache;
import io.hostplane.pki.Sha256;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Caches the clusters, their tokens and their boot grants, on every replica. No method makes a request. */
@Component
public final class BootObjects extends InformerCache {
    private static final String BY_DIGEST = "digest";

    private final Changes<String> changes = new Changes<>();
    private final SharedIndexInformer<HostedControlPlane> controlPlanes;
    private final SharedIndexInformer<Secret> secrets;
    private final SharedIndexInformer<ConfigMap> pools;

    BootObjects(KubernetesClient client) {
        controlPlanes = informers.add(client.resources(HostedControlPlane.class).inAnyNamespace(), this::changed);
        secrets = informers
                .add(
                        client.secrets()
                                .inAnyNamespace()
                                .withLabelIn(BootNames.LABEL, BootNames.TOKEN, BootNames.GRANT, BootNames.BOOTSTRAP),
                        this::changed)
                .addIndexers(Map.of(BY_DIGEST, BootObjects::digests));
        pools = informers.add(
                client.configMaps().inAnyNamespace().withLabel(BootNames.LABEL, BootNames.POOL), this::changed);
    }

    /** Announces the namespace in which something has changed. */
    public Changes<String> changes() {
        return changes;
    }

    /**
     * Finds the Secret whose payload a token gives access to. Only the token's digest is compared, so the time that
     * this takes tells nothing about any token.
     *
     * @param claimedPool decides if one cluster has copied another's token, and is otherwise ignored
     */
    public Optional<TokenSecret> open(byte[] token, String claimedPool, Instant now) {
        List<TokenSecret> opened = secrets.getIndexer().byIndex(BY_DIGEST, Sha256.of(token)).stream()
                .flatMap(holder -> tokenSecret(holder).or(() -> granted(holder, now)).stream())
                .filter(found -> !found.isExpired(now))
                .toList();
        return opened.stream()
                .filter(found -> opened.size() == 1 || found.poolKey().equals(claimedPool))
                .findFirst();
    }

    public boolean hasClusters() {
        return controlPlanes.getStore().list().stream()
                .anyMatch(controlPlane -> ServedCluster.of(controlPlane).isPresent());
    }

    public List<TokenSecret> tokenSecrets(String namespace) {
        return cluster(namespace).stream()
                .flatMap(cluster -> secrets(namespace).flatMap(secret -> TokenSecret.of(secret, cluster).stream()))
                .toList();
    }

    Optional<TokenSecret> tokenSecret(Secret secret) {
        return cluster(secret.getMetadata().getNamespace()).flatMap(cluster -> TokenSecret.of(secret, cluster));
    }

    Optional<ServedCluster> cluster(String namespace) {
        return controlPlanes.getIndexer().byIndex(Cache.NAMESPACE_INDEX, namespace).stream()
                .flatMap(controlPlane -> ServedCluster.of(controlPlane).stream())
                .findFirst();
    }

    Stream<Secret> secrets(String namespace) {
        return secrets.getIndexer().byIndex(Cache.NAMESPACE_INDEX, namespace).stream();
    }

    Optional<Secret> secret(String namespace, String name) {
        return Optional.ofNullable(secrets.getStore().getByKey(Cache.namespaceKeyFunc(namespace, name)));
    }

    boolean isSynced() {
        return informers.areSynced();
    }

    static boolean is(String kind, Secret secret) {
        return Metadata.label(secret, BootNames.LABEL).equals(Optional.of(kind));
    }

    /** Empty unless it is a grant that this release can read. */
    static Optional<Instant> grantExpiry(Secret secret) {
        return is(BootNames.GRANT, secret)
                ? readable(() -> BootGrant.read(secret).expires())
                : Optional.empty();
    }

    private Optional<TokenSecret> granted(Secret grant, Instant now) {
        String namespace = grant.getMetadata().getNamespace();
        Optional<Instant> expiry = grantExpiry(grant);
        if (expiry.isEmpty() || !now.isBefore(expiry.get())) {
            return Optional.empty();
        }
        String pool = BootGrant.read(grant).pool();
        return Optional.ofNullable(
                        pools.getStore().getByKey(Cache.namespaceKeyFunc(namespace, PoolRecord.configMap(pool))))
                .flatMap(stored -> readable(() -> PoolRecord.read(stored)))
                .flatMap(current -> secret(namespace, BootNames.tokenSecret(pool, current.hash())))
                .flatMap(this::tokenSecret)
                .filter(found -> found.pool().equals(pool));
    }

    private static List<String> digests(Secret secret) {
        if (is(BootNames.GRANT, secret)) {
            return readable(() -> BootGrant.read(secret).tokenSha256().toLowerCase(Locale.ROOT)).stream()
                    .toList();
        }
        return Stream.of(BootNames.TOKEN_KEY, BootNames.OLD_TOKEN_KEY)
                .flatMap(key -> Secrets.bytes(secret, key).stream())
                .filter(token -> token.length > 0)
                .map(Sha256::of)
                .distinct()
                .toList();
    }

    /** Anyone may have written the object, and a failure in an index would stop the watch of all. */
    private static <T> Optional<T> readable(Supplier<T> read) {
        try {
            return Optional.of(read.get());
        } catch (RuntimeException e) {
            return Optional.empty();
        }
    }

    private void changed(HasMetadata object) {
        changes.announce(object.getMetadata().getNamespace());
    }
}
