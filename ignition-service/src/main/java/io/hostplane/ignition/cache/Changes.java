package io.hostplane.ignition.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tells those who ask what has changed in a cache. */
public final class Changes<T> {
    private final List<Consumer<T>> listeners = new CopyOnWriteArrayList<>();

    /** The listener must not block. */
    public void subscribe(Consumer<T> listener) {
        listeners.add(listener);
    }

    public void announce(T change) {
        listeners.forEach(listener -> listener.accept(change));
    }

    /** For a controller, which outlives no term as leader: brings a pass of the resources that a change concerns. */
    public <P extends HasMetadata> EventSource<?, P> asEventSource(
            Function<T, Stream<? extends HasMetadata>> concerned) {
        return new Source<>(concerned);
    }

    private final class Source<P extends HasMetadata> extends AbstractEventSource<Void, P> implements Consumer<T> {
        private final Function<T, Stream<? extends HasMetadata>> concerned;

        Source(Function<T, Stream<? extends HasMetadata>> concerned) {
            super(Void.class, "changes");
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
