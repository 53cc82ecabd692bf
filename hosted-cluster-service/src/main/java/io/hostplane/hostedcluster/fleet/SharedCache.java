package io.hostplane.hostedcluster.fleet;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Metadata;
import io.hostplane.common.cache.Changes;
import io.hostplane.common.controller.SpecOrAnnotations;
import io.hostplane.common.sdk.PrimaryCache;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.IndexerResourceCache;
import io.javaoperatorsdk.operator.processing.event.source.ResourceEventAware;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shares one controller's cache of its resources with the other controllers, so that the fleet is watched and stored only once. */
public final class SharedCache<T extends HasMetadata> {
    /** A change of one resource. If both sides are empty, the cache has just been filled. */
    public record Change<T extends HasMetadata>(Optional<T> before, Optional<T> after) {
        /** Returns whether more than the status has changed. */
        public boolean isBeyondStatus() {
            return before.isEmpty() || after.isEmpty() || new SpecOrAnnotations().accept(after.get(), before.get());
        }

        public Stream<T> sides() {
            return Stream.concat(before.stream(), after.stream());
        }
    }

    private final Changes<Change<T>> changes = new Changes<>();
    private volatile @Nullable IndexerResourceCache<T> lent;

    /** Returns the event source that the owning controller must register to share its cache. */
    public EventSource<?, T> lend(EventSourceContext<T> context) {
        return new Loan(context.getPrimaryCache());
    }

    /** Returns the resources, oldest first. The result is empty while the owning controller is stopped; that does not mean an empty fleet. */
    public Optional<List<T>> all() {
        return read(cache -> cache.list()
                .sorted(Comparator.<T, String>comparing(
                                resource -> resource.getMetadata().getCreationTimestamp())
                        .thenComparing(Metadata::key))
                .toList());
    }

    /** Like {@link #all}, for one namespace and in no order. */
    public Optional<List<T>> in(String namespace) {
        return read(cache -> cache.list(namespace).toList());
    }

    public Changes<Change<T>> changes() {
        return changes;
    }

    /** Reconciles every resource of another controller whenever more than a status changes here. */
    public <P extends HasMetadata> EventSource<?, P> eventSource(EventSourceContext<P> context) {
        return changes.asEventSource(context, Change::isBeyondStatus);
    }

    private Optional<List<T>> read(Function<IndexerResourceCache<T>, List<T>> reader) {
        IndexerResourceCache<T> cache = lent;
        if (cache == null) {
            return Optional.empty();
        }
        List<T> found = reader.apply(cache);
        // A cache is emptied as it stops, so the result counts only if the cache still runs afterwards.
        return PrimaryCache.isRunning(cache) ? Optional.of(found) : Optional.empty();
    }

    private final class Loan extends AbstractEventSource<Loan, T> implements ResourceEventAware<T> {
        private final IndexerResourceCache<T> cache;

        @SuppressWarnings("unchecked")
        Loan(IndexerResourceCache<T> cache) {
            super((Class<Loan>) (Class<?>) SharedCache.Loan.class, "loan");
            this.cache = cache;
        }

        @Override
        public void start() {
            super.start();
            lent = cache;
            changes.announce(new Change<>(Optional.empty(), Optional.empty()));
        }

        @Override
        public void stop() {
            lent = null;
            super.stop();
        }

        @Override
        public void onResourceCreated(T resource) {
            changes.announce(new Change<>(Optional.empty(), Optional.of(resource)));
        }

        @Override
        public void onResourceUpdated(T after, T before) {
            changes.announce(new Change<>(Optional.of(before), Optional.of(after)));
        }

        @Override
        public void onResourceDeleted(T resource) {
            changes.announce(new Change<>(Optional.of(resource), Optional.empty()));
        }

        @Override
        public Set<Loan> getSecondaryResources(T primary) {
            return Set.of();
        }
    }
}
