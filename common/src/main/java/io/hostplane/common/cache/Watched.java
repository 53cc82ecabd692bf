package io.hostplane.common.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.dsl.Informable;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.hostplane.api.Metadata;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Caches objects that the controller does not own, and reconciles every resource of the controller when one changes.
 * Return one from {@code prepareEventSources}. The cache may lag behind the controller's own writes.
 */
public final class Watched<T extends HasMetadata, P extends HasMetadata> extends AbstractEventSource<T, P>
        implements ResourceEventHandler<T> {
    private static final AtomicLong SOURCES = new AtomicLong();

    private final EventSourceContext<P> context;
    private final SharedIndexInformer<T> informer;
    private Function<T, ?> essence = object -> object.getMetadata().getResourceVersion();

    public Watched(EventSourceContext<P> context, Class<T> kind, Informable<T> objects) {
        super(kind, "watched-" + SOURCES.incrementAndGet());
        this.context = context;
        this.informer = Informers.lean(objects).exceptionHandler((started, failure) -> started);
    }

    /** Watches one object, which need not exist. */
    public static <T extends HasMetadata, P extends HasMetadata> Watched<T, P> named(
            EventSourceContext<P> context, Class<T> kind, @Nullable String namespace, String name) {
        var objects = context.getClient().resources(kind);
        return new Watched<>(
                context, kind, (namespace == null ? objects : objects.inNamespace(namespace)).withName(name));
    }

    /** Lets an update trigger a reconcile only if it changes what the function returns. */
    public Watched<T, P> by(Function<T, ?> read) {
        essence = read;
        return this;
    }

    /**
     * The objects in all of the controller's sources for that kind, sorted by namespace and name. They must not be
     * modified.
     */
    public static <T extends HasMetadata> List<T> all(Context<?> context, Class<T> kind) {
        return context.eventSourceRetriever().getEventSourcesFor(kind).stream()
                .flatMap(source -> source instanceof Watched<?, ?> watched
                        ? watched.informer.getStore().list().stream().map(kind::cast)
                        : Stream.empty())
                .sorted(Comparator.comparing(Metadata::key))
                .toList();
    }

    public static <T extends HasMetadata> Optional<T> get(Context<?> context, Class<T> kind, String name) {
        return all(context, kind).stream()
                .filter(object -> object.getMetadata().getName().equals(name))
                .findFirst();
    }

    @Override
    public void start() {
        informer.addEventHandler(this).run();
        super.start();
    }

    @Override
    public void stop() {
        super.stop();
        informer.stop();
    }

    @Override
    public Set<T> getSecondaryResources(P primary) {
        return Set.of();
    }

    @Override
    public void onAdd(T object) {
        context.getPrimaryCache().keys().forEach(id -> getEventHandler().handleEvent(new Event(id)));
    }

    @Override
    public void onUpdate(T before, T after) {
        if (!Objects.equals(essence.apply(before), essence.apply(after))) {
            onAdd(after);
        }
    }

    @Override
    public void onDelete(T object, boolean finalStateUnknown) {
        onAdd(object);
    }
}
