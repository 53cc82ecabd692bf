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

/** Lends one controller's cache of its resources to the others, so that the fleet is watched and kept only once. */
public final class SharedCache<T extends HasMetadata> {
    /** Without either side, the cache has just been filled. */
    public record Change<T extends HasMetadata>(Optional<T> before, Optional<T> after) {
        /** Whether it is more than a change of status. */
        public boolean isBeyondStatus() {
            return before.isEmpty() || after.isEmpty() || new SpecOrAnnotations().accept(after.get(), before.get());
        }

        public Stream<T> sides() {
            return Stream.concat(before.stream(), after.stream());
        }
    }

    private final Changes<Change<T>> changes = new Changes<>();
    private volatile @Nullable IndexerResourceCache<T> lent;

    /** For the lending controller's {@code prepareEventSources}. */
    public EventSource<?, T> lend(EventSourceContext<T> context) {
        return new Loan(context.getPrimaryCache());
    }

    /** Oldest first. Absent while the lender does not run, which must never be taken for an empty fleet. */
    public Optional<List<T>> all() {
        return read(cache -> cache.list()
                .sorted(Comparator.<T, String>comparing(
                                resource -> resource.getMetadata().getCreationTimestamp())
                        .thenComparing(Metadata::key))
                .toList());
    }

    /** Absent while the lender does not run. */
    public Optional<List<T>> in(String namespace) {
        return read(cache -> cache.list(namespace).toList());
    }

    public Changes<Change<T>> changes() {
        return changes;
    }

    /** Brings a pass of every resource of another controller, for each change beyond a status. */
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
