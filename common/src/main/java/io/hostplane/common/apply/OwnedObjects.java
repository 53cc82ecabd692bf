package io.hostplane.common.apply;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.utils.Utils;
import io.hostplane.api.Metadata;
import io.hostplane.common.client.ManagementClients;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * The event source behind {@link Applier}. It caches the objects that carry the controller's label, and reconciles an
 * object's owner when the object changes. Return one from {@code prepareEventSources}.
 */
public final class OwnedObjects<P extends HasMetadata> extends AbstractEventSource<HasMetadata, P> {
    private static final String NAME = "owned-objects";

    private final Map<Class<? extends HasMetadata>, OwnedCache<?>> caches = new LinkedHashMap<>();
    private final KubernetesClient metadataClient;
    private final LoopDetector loops = new LoopDetector(System::nanoTime);
    private Optional<Predecessor> predecessor = Optional.empty();
    private Predicate<ResourceID> anothers = owner -> false;

    public OwnedObjects(EventSourceContext<P> context, List<Class<? extends HasMetadata>> kinds) {
        this(context, kinds, List.of());
    }

    /**
     * @param unread those of the kinds whose content no reconcile reads. They are watched, cached and returned with
     *     their metadata alone. Name built-in kinds only: drift in a CRD's free-form fields shows only in the content.
     */
    public OwnedObjects(
            EventSourceContext<P> context,
            List<Class<? extends HasMetadata>> kinds,
            List<Class<? extends HasMetadata>> unread) {
        super(HasMetadata.class, NAME);
        this.metadataClient = ManagementClients.metadataOnly(context.getClient());
        var controller = context.getControllerConfiguration();
        kinds.forEach(kind -> caches.put(
                kind,
                new OwnedCache<>(
                        context.getClient(),
                        kind,
                        unread.contains(kind),
                        controller.getName(),
                        controller.fieldManager(),
                        owner -> anothers.test(id(owner)),
                        this::reconcile)));
    }

    /** Takes over this manager's fields in every object that is applied. */
    public OwnedObjects<P> succeeding(Predecessor earlier) {
        predecessor = Optional.of(earlier);
        return this;
    }

    /**
     * Call this before the start. The objects of these owners trigger no reconcile, and are fetched only if asked for.
     */
    public void leaveToOthers(Predicate<ResourceID> owners) {
        anothers = owners;
    }

    Optional<Predecessor> predecessor() {
        return predecessor;
    }

    static OwnedObjects<?> of(Context<?> context) {
        return (OwnedObjects<?>) context.eventSourceRetriever().getEventSourceFor(HasMetadata.class, NAME);
    }

    @Override
    public void start() {
        try {
            for (CompletableFuture<Void> filled :
                    caches.values().stream().map(OwnedCache::start).toList()) {
                Utils.waitUntilReadyOrFail(filled, -1, TimeUnit.MILLISECONDS);
            }
        } catch (RuntimeException e) {
            caches.values().forEach(OwnedCache::stop);
            throw e;
        }
        super.start();
    }

    @Override
    public void stop() {
        super.stop();
        caches.values().forEach(OwnedCache::stop);
    }

    @Override
    public Set<HasMetadata> getSecondaryResources(P primary) {
        return new LinkedHashSet<>(ownedBy(Metadata.key(primary)));
    }

    Set<Class<? extends HasMetadata>> kinds() {
        return caches.keySet();
    }

    private List<HasMetadata> ownedBy(String owner) {
        return caches.values().stream()
                .<HasMetadata>flatMap(cache -> cache.ownedBy(owner).stream())
                .toList();
    }

    @SuppressWarnings("unchecked") // The constructor files each cache under its own kind.
    <T extends HasMetadata> OwnedCache<T> cache(Class<? extends T> kind) {
        return (OwnedCache<T>) requireNonNull(
                caches.get(kind), () -> kind.getSimpleName() + " is not among the kinds given to OwnedObjects");
    }

    KubernetesClient metadataClient() {
        return metadataClient;
    }

    LoopDetector loops() {
        return loops;
    }

    private void reconcile(String owner) {
        if (!anothers.test(id(owner))) {
            getEventHandler().handleEvent(new Event(id(owner)));
        }
    }

    private static ResourceID id(String owner) {
        int slash = owner.indexOf('/');
        return new ResourceID(owner.substring(slash + 1), slash < 0 ? null : owner.substring(0, slash));
    }
}
