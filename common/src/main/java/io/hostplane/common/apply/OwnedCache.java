package io.hostplane.common.apply;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.BasicItemStore;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import io.hostplane.api.Metadata;
import io.hostplane.common.ManagedFields;
import io.hostplane.common.cache.Informers;
import io.hostplane.common.client.ManagementClients;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The cache of one kind of a controller's objects. It shows the controller's own writes at once, before the watch has
 * delivered them.
 */
final class OwnedCache<T extends HasMetadata> implements ObjectCache<T>, ResourceEventHandler<T> {
    private static final String BY_OWNER = "owner";

    private final KubernetesClient client;
    private final boolean metadataOnly;
    private final SharedIndexInformer<T> informer;
    private final Consumer<String> ownerChanged;
    private final OtherShardEntry<T> otherShards;
    private final Map<String, T> written = new ConcurrentHashMap<>();
    private final Set<String> deleting = ConcurrentHashMap.newKeySet();

    /**
     * For each UID, the resource version that is known to match what was applied. The check by {@link ManagedFields}
     * is costly, and cannot confirm every apply.
     */
    private final Map<String, String> accepted = new ConcurrentHashMap<>();

    OwnedCache(
            KubernetesClient client,
            Class<T> kind,
            boolean metadataOnly,
            String controller,
            String fieldManager,
            Predicate<String> anothers,
            Consumer<String> ownerChanged) {
        this.client = client;
        this.metadataOnly = metadataOnly;
        this.otherShards = new OtherShardEntry<>(client, kind);
        this.ownerChanged = ownerChanged;
        this.informer = (metadataOnly ? ManagementClients.metadataOnly(client) : client)
                .resources(kind)
                .inAnyNamespace()
                .withLabel(Metadata.CONTROLLER_LABEL, controller)
                .withLimit(Informers.PAGE)
                .runnableInformer(0)
                .itemStore(new BasicItemStore<T>(Cache::metaNamespaceKeyFunc) {
                    @Override
                    public T put(String key, T object) {
                        Optional<String> elsewhere = owner(object).filter(anothers);
                        if (elsewhere.isPresent()) {
                            return super.put(key, otherShards.of(object, elsewhere.get()));
                        }
                        // Managed fields are often half of an object, and only the manager's name is read from other
                        // managers' entries.
                        object.getMetadata().getManagedFields().stream()
                                .filter(entry -> !ManagedFields.isApplyBy(entry, fieldManager))
                                .forEach(entry -> entry.setFieldsV1(null));
                        if (object instanceof Pod pod
                                && pod.getSpec() != null
                                && Metadata.annotation(pod, Metadata.APPLIED_HASH)
                                        .isEmpty()) {
                            pod.setSpec(nodeAndImages(pod.getSpec()));
                        }
                        return super.put(key, metadataOnly ? PartialObjectMetadata.of(kind, object) : object);
                    }
                })
                .addIndexers(Map.of(BY_OWNER, object -> owner(object).stream().toList()))
                .exceptionHandler((started, failure) -> started)
                .addEventHandler(this);
    }

    /**
     * A pod comes from the controller's own template, so only its node and the images of that template are worth
     * caching.
     */
    private static PodSpec nodeAndImages(PodSpec whole) {
        return new PodSpecBuilder()
                .withNodeName(whole.getNodeName())
                .withContainers(whole.getContainers().stream()
                        .map(container -> new ContainerBuilder()
                                .withName(container.getName())
                                .withImage(container.getImage())
                                .build())
                        .toList())
                .build();
    }

    static Optional<String> owner(HasMetadata object) {
        return Metadata.annotation(object, Metadata.OWNER);
    }

    boolean metadataOnly() {
        return metadataOnly;
    }

    /** Completes once the cache is filled. */
    CompletableFuture<Void> start() {
        return informer.start().toCompletableFuture();
    }

    void stop() {
        informer.stop();
    }

    @Override
    public Optional<T> get(String key) {
        T ours = written.get(key);
        if (ours != null && !isAheadOfWatch(ours)) {
            forget(ours);
            ours = null;
        }
        T seen = informer.getStore().getByKey(key);
        return ours != null && (seen == null || version(ours) > version(seen))
                ? Optional.of(ours)
                : Optional.ofNullable(seen).map(otherShards::whole);
    }

    @Override
    public T withContent(T known) {
        return metadataOnly ? requireNonNullElse(client.resource(known).get(), known) : known;
    }

    @Override
    public List<T> ownedBy(String owner) {
        return Stream.concat(
                        List.copyOf(written.values()).stream(), informer.getIndexer().byIndex(BY_OWNER, owner).stream())
                .map(Metadata::key)
                .distinct()
                .flatMap(key -> get(key).stream())
                .filter(object -> owner(object).filter(owner::equals).isPresent())
                .toList();
    }

    @Override
    public void wrote(T object) {
        written.put(Metadata.key(object), object);
        if (!isAheadOfWatch(object)) {
            written.remove(Metadata.key(object), object);
        }
    }

    @Override
    public void accept(T object) {
        accepted.put(object.getMetadata().getUid(), object.getMetadata().getResourceVersion());
    }

    @Override
    public boolean isAccepted(T object) {
        return object.getMetadata()
                .getResourceVersion()
                .equals(accepted.get(object.getMetadata().getUid()));
    }

    @Override
    public void deleteOnce(T object, Runnable request) {
        String uid = object.getMetadata().getUid();
        if (object.isMarkedForDeletion() || !deleting.add(uid)) {
            return;
        }
        boolean awaited = false;
        try {
            request.run();
            awaited = get(Metadata.key(object)).isPresent();
        } finally {
            if (!awaited) {
                deleting.remove(uid);
            }
        }
    }

    @Override
    public void onAdd(T object) {
        catchUp(object);
        // The event is only an echo if this process applied that very version, and no reconcile reads the content.
        boolean isEcho = metadataOnly && isAccepted(object);
        if (!isEcho) {
            owner(object).ifPresent(ownerChanged);
        }
    }

    private void catchUp(T object) {
        otherShards.forget(object);
        written.computeIfPresent(Metadata.key(object), (unused, ours) -> version(ours) > version(object) ? ours : null);
    }

    @Override
    public void onUpdate(T before, T after) {
        onAdd(after);
        owner(before).filter(owner -> !owner(after).equals(Optional.of(owner))).ifPresent(ownerChanged);
    }

    @Override
    public void onDelete(T object, boolean finalStateUnknown) {
        deleting.remove(object.getMetadata().getUid());
        accepted.remove(object.getMetadata().getUid());
        onAdd(object);
    }

    @Override
    public void onList(String resourceVersion, boolean remainedEmpty) {
        written.values().stream()
                .filter(ours -> version(ours) <= Long.parseLong(resourceVersion))
                .forEach(this::forget);
    }

    /** If the object was created and deleted between two lists, no watch event will ever tell its owner. */
    private void forget(T ours) {
        if (written.remove(Metadata.key(ours), ours)) {
            owner(ours).ifPresent(ownerChanged);
        }
    }

    private boolean isAheadOfWatch(T object) {
        return version(object) > Long.parseLong(informer.lastSyncResourceVersion());
    }

    static long version(HasMetadata object) {
        return Long.parseLong(object.getMetadata().getResourceVersion());
    }
}
