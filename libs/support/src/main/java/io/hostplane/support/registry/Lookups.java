package io.hostplane.support.registry;

import io.hostplane.api.Reasons;
import io.hostplane.common.release.ReleaseProperties;
import io.hostplane.common.status.Problem;
import io.hostplane.common.task.BackOff;
import io.hostplane.pki.Sha256;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Remembers how each look-up ended, apart for each set of credentials, and decides when to repeat it. */
final class Lookups<T> {
    private static final Logger LOG = LoggerFactory.getLogger(Lookups.class);
    private static final int MAX_REMEMBERED = 10_000;

    private static final class Lookup {
        final Set<Runnable> waiting = new LinkedHashSet<>();
        Optional<ImageName> found = Optional.empty();
        Optional<Problem> problem = Optional.empty();
        final BackOff backOff;
        long dueNanos = System.nanoTime();
        boolean running;

        Lookup(BackOff backOff) {
            this.backOff = backOff;
        }
    }

    private final Map<String, Lookup> lookups = new LinkedHashMap<>(16, 0.75f, true);
    private final ImageFetcher<T> fetcher;
    private final ScheduledExecutorService timer;
    private final ReleaseProperties properties;

    Lookups(ImageFetcher<T> fetcher, ScheduledExecutorService timer, ReleaseProperties properties) {
        this.fetcher = fetcher;
        this.timer = timer;
        this.properties = properties;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Both outcomes go to finish.
    synchronized Optional<T> get(String image, List<ImageSource> sources, Runnable whenDone) {
        Lookup lookup = lookupOf(image, sources);
        Optional<T> known = lookup.found.flatMap(fetcher::cached);
        boolean due = System.nanoTime() - lookup.dueNanos >= 0 || (known.isEmpty() && lookup.problem.isEmpty());
        if (due && !lookup.running) {
            lookup.running = true;
            fetcher.fetch(image, sources).whenCompleteAsync((found, thrown) -> finish(lookup, found, thrown), timer);
        }
        if (lookup.running || lookup.problem.isPresent()) {
            lookup.waiting.add(whenDone);
        }
        if (lookup.problem.isPresent()) {
            throw lookup.problem.get();
        }
        return known;
    }

    private Lookup lookupOf(String image, List<ImageSource> sources) {
        String key =
                Sha256.of(image + sources.stream().map(ImageSource::fingerprint).toList());
        Lookup lookup = lookups.computeIfAbsent(
                key, unused -> new Lookup(new BackOff(properties.firstRetry(), properties.maxRetry())));
        if (lookups.size() > MAX_REMEMBERED) {
            lookups.remove(lookups.keySet().iterator().next());
        }
        return lookup;
    }

    private void finish(Lookup lookup, @Nullable ImageName found, @Nullable Throwable thrown) {
        synchronized (this) {
            lookup.running = false;
            if (thrown == null) {
                lookup.found = Optional.ofNullable(found);
                lookup.problem = Optional.empty();
                lookup.backOff.reset();
                lookup.dueNanos =
                        System.nanoTime() + properties.refreshInterval().toNanos();
            } else {
                fail(lookup, LookupFailure.of(thrown));
            }
        }
        wake(lookup);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // wake throws nothing.
    private void fail(Lookup lookup, LookupFailure failure) {
        Duration delay = lookup.backOff.next();
        lookup.dueNanos = System.nanoTime() + delay.toNanos();
        // A registry's outage must not disturb the clusters that run already.
        if (failure.kind() != LookupFailure.Kind.DENIED
                && lookup.found.flatMap(fetcher::cached).isPresent()) {
            LOG.info("{} The earlier answer stands.", failure.message());
            return;
        }
        lookup.found = Optional.empty();
        lookup.problem = Optional.of(new Problem(Reasons.INVALID_IMAGE, failure.message()));
        timer.schedule(() -> wake(lookup), delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    private void wake(Lookup lookup) {
        List<Runnable> callbacks;
        synchronized (this) {
            callbacks = List.copyOf(lookup.waiting);
            lookup.waiting.clear();
        }
        for (Runnable callback : callbacks) {
            try {
                callback.run();
            } catch (RuntimeException e) {
                LOG.warn("Could not report the end of an image look-up", e);
            }
        }
    }
}
