package io.hostplane.controlplane.operation;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.Threads;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.logging.ClusterContext;
import io.hostplane.common.shard.LetsGo;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/**
 * Work that blocks, done off the workers' threads while this replica leads. A pass asks for a job by a name, and the job's end
 * brings another pass. One that a pass no longer asks for is cancelled. Nothing here need outlive a crash.
 */
final class Jobs extends AbstractEventSource<Jobs, HostedControlPlane> implements LetsGo {
    private static final Logger LOG = LoggerFactory.getLogger(Jobs.class);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(1);

    /** With a stalled request's 20 s, a job still starts again within a minute of a fault's end. */
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(30);

    private static final Duration LONGEST_REST = Duration.ofMinutes(5);

    /** Each holds about 20 MiB. */
    private static final int TRANSFERS = 2;

    private static final int OTHERS = 32;

    /** It must run the fence before each request, which throws once the job may not go on. */
    interface Work<T> {
        T run(Runnable fence);
    }

    private static final class Job {
        volatile boolean running;
        volatile boolean cancelled;
        volatile @Nullable Object result;
        volatile @Nullable Problem failure;
        volatile Instant due = Instant.MIN;
        volatile Duration retry = FIRST_RETRY;
    }

    private final Map<ResourceID, Map<String, Job>> jobs = new ConcurrentHashMap<>();

    /** Those on a thread, cancelled ones too. */
    private final Map<Job, ResourceID> underWay = new ConcurrentHashMap<>();

    private final ExecutorService transfers = Threads.pool(TRANSFERS, "transfer");
    private final ExecutorService rescues = Threads.pool(1, "rescue");
    private final ExecutorService others = Threads.pool(OTHERS, "operation");
    private final Leadership leadership;
    private final Clock clock;

    Jobs(Leadership leadership, Clock clock) {
        super(Jobs.class, "jobs");
        this.leadership = leadership;
        this.clock = clock;
    }

    static Jobs.OfPass of(Context<HostedControlPlane> context) {
        return ((Jobs) context.eventSourceRetriever().getEventSourceFor(Jobs.class))
                .newPass(ResourceID.fromResource(context.getPrimaryResource()));
    }

    OfPass newPass(ResourceID id) {
        return new OfPass(id);
    }

    @Override
    public boolean letGo(Context<?> context) {
        ResourceID id = ResourceID.fromResource(context.getPrimaryResource());
        newPass(id).end();
        return !underWay.containsValue(id);
    }

    @Override
    public void stop() {
        super.stop();
        transfers.shutdownNow();
        rescues.shutdownNow();
        others.shutdownNow();
    }

    @Override
    public Set<Jobs> getSecondaryResources(HostedControlPlane primary) {
        return Set.of();
    }

    /** Its methods give the last result, or throw the last failure, which stands while the job is tried again. */
    final class OfPass {
        private final ResourceID id;
        private final Map<String, Job> asked = new HashMap<>();

        private OfPass(ResourceID id) {
            this.id = id;
        }

        <T> Optional<T> once(String name, Work<T> work) {
            return ask(name, others, Optional.empty(), work);
        }

        /** For one that moves all of a cluster's data. */
        <T> Optional<T> transfer(String name, Work<T> work) {
            return ask(name, transfers, Optional.empty(), work);
        }

        /** For a transfer that a stopped cluster waits for, and that must not queue behind the fleet's backups. */
        <T> Optional<T> rescue(String name, Work<T> work) {
            return ask(name, rescues, Optional.empty(), work);
        }

        <T> Optional<T> every(Duration interval, String name, Work<T> work) {
            return ask(name, others, Optional.of(interval), work);
        }

        /** Cancels those that this pass has not asked for. Returns when the next of the others is due. */
        Instant end() {
            Map<String, Job> earlier = new HashMap<>(jobs.getOrDefault(id, Map.of()));
            earlier.keySet().removeAll(asked.keySet());
            earlier.values().forEach(job -> job.cancelled = true);
            jobs.compute(id, (key, old) -> asked.isEmpty() ? null : new ConcurrentHashMap<>(asked));
            return asked.values().stream()
                    .filter(job -> !job.running)
                    .map(job -> job.due)
                    .min(Comparator.naturalOrder())
                    .orElse(Instant.MAX);
        }

        @SuppressWarnings("unchecked") // A name stands for one kind of work.
        private <T> Optional<T> ask(String name, Executor executor, Optional<Duration> interval, Work<T> work) {
            Job job =
                    jobs.computeIfAbsent(id, key -> new ConcurrentHashMap<>()).computeIfAbsent(name, key -> new Job());
            asked.put(name, job);
            Problem failure = job.failure;
            T result = (T) job.result;
            if (!job.running && !clock.instant().isBefore(job.due)) {
                job.running = true;
                String cluster = requireNonNullElse(MDC.get(ClusterContext.KEY), "");
                executor.execute(() -> run(job, cluster, interval, work, !executor.equals(others)));
            }
            if (failure != null) {
                throw failure;
            }
            return Optional.ofNullable(result);
        }

        private void run(Job job, String cluster, Optional<Duration> interval, Work<?> work, boolean movesData) {
            Instant began = clock.instant();
            MDC.put(ClusterContext.KEY, cluster);
            underWay.put(job, id);
            try {
                fence(job);
                job.result = work.run(() -> fence(job));
                job.failure = null;
                job.retry = FIRST_RETRY;
                job.due = interval.map(clock.instant()::plus).orElse(Instant.MAX);
            } catch (RuntimeException e) {
                LOG.debug("A job has failed", e);
                Problem failure = e instanceof Problem problem
                        ? problem
                        : new Problem(Reasons.RECONCILIATION_ERROR, Problem.explain(e));
                job.failure = failure;
                Instant now = clock.instant();
                // One that always fails late must not move all data without pause, and keep others from the threads.
                Duration rest = movesData && !failure.reason().equals(Reasons.BUCKET_UNAVAILABLE)
                        ? Collections.min(List.of(Duration.between(began, now).multipliedBy(2), LONGEST_REST))
                        : Duration.ZERO;
                job.due = now.plus(Collections.max(List.of(job.retry, rest)));
                job.retry = Collections.min(List.of(job.retry.multipliedBy(2), LONGEST_RETRY));
            } finally {
                MDC.remove(ClusterContext.KEY);
                underWay.remove(job);
                job.running = false;
            }
            if (isRunning() && !job.cancelled) {
                getEventHandler().handleEvent(new io.javaoperatorsdk.operator.processing.event.Event(id));
            }
        }

        private void fence(Job job) {
            leadership.requireLeading();
            if (job.cancelled || !isRunning()) {
                throw new CancellationException();
            }
        }
    }
}
