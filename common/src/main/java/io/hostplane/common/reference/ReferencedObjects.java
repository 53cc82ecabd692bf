package io.hostplane.common.reference;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.contract.Names;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.shard.LetsGo;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.ResourceEventAware;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads the objects of one kind that resources refer to, and reconciles those resources when the objects change. Only
 * referenced objects are fetched and kept, so the cost does not depend on how many others the cluster holds. Return one
 * from {@code prepareEventSources}.
 */
public final class ReferencedObjects<T extends HasMetadata, P extends HasMetadata> extends AbstractEventSource<T, P>
        implements ResourceEventAware<P>, LetsGo {
    private static final String NAME = "referenced-";

    private final KubernetesClient client;
    private final MetadataWatch watch;

    // Both maps are guarded by this object's lock.
    private final Map<ResourceID, Entry> entries = new HashMap<>();
    private final Map<ResourceID, Map<String, Set<ResourceID>>> referencesByResource = new HashMap<>();

    public ReferencedObjects(EventSourceContext<P> context, Class<T> kind) {
        super(kind, NAME + kind.getSimpleName());
        this.client = context.getClient();
        this.watch = new MetadataWatch(client, kind, this::changed, this::anyMayHaveChanged);
    }

    /**
     * Those of the named objects that exist. Until the next call, changes of these objects, and of no others, trigger
     * a reconcile of the context's resource.
     */
    public static <T extends HasMetadata, P extends HasMetadata> Map<ResourceID, T> read(
            Context<P> context, Class<T> kind, Set<ResourceID> names) {
        return read(context, kind, "", names);
    }

    /**
     * Reads objects for one of several callers in a reconcile. Each call replaces only the names that were given under
     * the same purpose.
     */
    public static <T extends HasMetadata, P extends HasMetadata> Map<ResourceID, T> read(
            Context<P> context, Class<T> kind, String purpose, Set<ResourceID> names) {
        Optional<Draft> draft = Draft.of(context);
        if (draft.isPresent()) {
            // A dry run must not change which objects the stored resource is watching.
            Map<ResourceID, T> drafted = new HashMap<>();
            names.forEach(id -> draft.get()
                    .find(
                            kind,
                            id.getNamespace().map(namespace -> namespace + "/").orElse("") + id.getName(),
                            () -> Optional.ofNullable(fetch(context.getClient(), kind, id)))
                    .ifPresent(object -> drafted.put(id, object)));
            return drafted;
        }
        var source = (ReferencedObjects<T, P>)
                context.eventSourceRetriever().getEventSourceFor(kind, NAME + kind.getSimpleName());
        Map<ResourceID, T> found = new HashMap<>();
        source.follow(ResourceID.fromResource(context.getPrimaryResource()), purpose, names)
                .forEach(entry -> entry.read().ifPresent(object -> found.put(entry.id, object)));
        return found;
    }

    /** Reads one object, under a purpose of its own. */
    public static <T extends HasMetadata, P extends HasMetadata> Optional<T> find(
            Context<P> context, Class<T> kind, String purpose, ResourceID name) {
        return Optional.ofNullable(read(context, kind, purpose, Set.of(name)).get(name));
    }

    @Override
    public void start() {
        watch.start();
        super.start();
    }

    @Override
    public void stop() {
        super.stop();
        watch.stop();
    }

    @Override
    public Set<T> getSecondaryResources(P primary) {
        return entriesOf(ResourceID.fromResource(primary)).stream()
                .flatMap(entry -> entry.read().stream())
                .collect(Collectors.toSet());
    }

    @Override
    public void onResourceDeleted(P resource) {
        forget(resource);
    }

    @Override
    public boolean letGo(Context<?> context) {
        forget(context.getPrimaryResource());
        return true;
    }

    private synchronized void forget(HasMetadata resource) {
        ResourceID id = ResourceID.fromResource(resource);
        List<Entry> followed = entriesOf(id);
        referencesByResource.remove(id);
        followed.forEach(entry -> unfollow(entry, id));
    }

    private synchronized List<Entry> follow(ResourceID resource, String purpose, Set<ResourceID> names) {
        List<Entry> before = entriesOf(resource);
        names.forEach(
                name -> entries.computeIfAbsent(name, Entry::new).followers.add(resource));
        referencesByResource
                .computeIfAbsent(resource, unused -> new HashMap<>())
                .put(purpose, Set.copyOf(names));
        Set<Entry> after = new LinkedHashSet<>(entriesOf(resource));
        before.stream().filter(entry -> !after.contains(entry)).forEach(entry -> unfollow(entry, resource));
        return after.stream().filter(entry -> names.contains(entry.id)).toList();
    }

    private synchronized void unfollow(Entry entry, ResourceID resource) {
        if (entry.followers.remove(resource) && entry.followers.isEmpty()) {
            entries.remove(entry.id);
        }
    }

    private synchronized List<Entry> entriesOf(ResourceID resource) {
        return referencesByResource.getOrDefault(resource, Map.of()).values().stream()
                .flatMap(Set::stream)
                .distinct()
                .map(name -> requireNonNull(entries.get(name)))
                .toList();
    }

    private void changed(ResourceID name) {
        invalidate(name).forEach(resource -> getEventHandler().handleEvent(new Event(resource)));
    }

    private synchronized List<ResourceID> invalidate(ResourceID name) {
        Entry entry = entries.get(name);
        if (entry == null) {
            return List.of();
        }
        entry.stale.set(true);
        return List.copyOf(entry.followers);
    }

    private void anyMayHaveChanged() {
        List<ResourceID> names;
        synchronized (this) {
            names = List.copyOf(entries.keySet());
        }
        names.forEach(this::changed);
    }

    /** A user's text becomes part of a URL, where a slash or a question mark would reach for another object. */
    private static <T extends HasMetadata> @Nullable T fetch(KubernetesClient client, Class<T> kind, ResourceID id) {
        return !Names.isName(id.getName())
                ? null
                : id.getNamespace()
                        .map(namespace -> client.resources(kind).inNamespace(namespace))
                        .orElseGet(() -> client.resources(kind))
                        .withName(id.getName())
                        .get();
    }

    private final class Entry {
        final ResourceID id;
        final Set<ResourceID> followers = new HashSet<>();
        final AtomicBoolean stale = new AtomicBoolean(true);
        private @Nullable T object;

        Entry(ResourceID id) {
            this.id = id;
        }

        synchronized Optional<T> read() {
            // The flag is cleared before the request, so that a change during the request is not lost.
            if (stale.getAndSet(false)) {
                try {
                    object = fetch(client, resourceType(), id);
                } catch (RuntimeException e) {
                    stale.set(true);
                    throw e;
                }
            }
            return Optional.ofNullable(object);
        }
    }
}
