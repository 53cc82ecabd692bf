package io.hostplane.common.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells subscribers what has changed in a cache. */
public final class Changes<T> {
    /** A controller's event sources need different names. */
    private static final AtomicLong SOURCES = new AtomicLong();

    private final List<Consumer<T>> listeners = new CopyOnWriteArrayList<>();

    /** The listener must not block. */
    public void subscribe(Consumer<T> listener) {
        listeners.add(listener);
    }

    public void announce(T change) {
        listeners.forEach(listener -> listener.accept(change));
    }

    /**
     * An event source that triggers a reconcile of the resources that a change concerns. It lives only as long as its
     * controller, which stops when the Lease is lost.
     */
    public <P extends HasMetadata> EventSource<?, P> asEventSource(
            Function<T, Stream<? extends HasMetadata>> concerned) {
        return new Source<>(concerned);
    }

    /** An event source for changes that concern every resource of the controller. */
    public <P extends HasMetadata> EventSource<?, P> asEventSource(
            EventSourceContext<P> context, Predicate<T> matters) {
        return asEventSource(
                change -> matters.test(change) ? context.getPrimaryCache().list() : Stream.empty());
    }

    private final class Source<P extends HasMetadata> extends AbstractEventSource<Void, P> implements Consumer<T> {
        private final Function<T, Stream<? extends HasMetadata>> concerned;

        Source(Function<T, Stream<? extends HasMetadata>> concerned) {
            super(Void.class, "changes-" + SOURCES.incrementAndGet());
            this.concerned = concerned;
        }

        @Override
        public void accept(T change) {
            concerned
                    .apply(change)
                    .forEach(resource -> getEventHandler().handleEvent(new Event(ResourceID.fromResource(resource))));
        }

        @Override
        public void start() {
            super.start();
            listeners.add(this);
        }

        @Override
        public void stop() {
            listeners.remove(this);
            super.stop();
        }

        @Override
        public Set<Void> getSecondaryResources(P primary) {
            return Set.of();
        }
    }
}
