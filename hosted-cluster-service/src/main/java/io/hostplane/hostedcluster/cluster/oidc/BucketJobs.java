package io.hostplane.hostedcluster.cluster.oidc;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.Threads;
import io.hostplane.common.shard.LetsGo;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.ResourceEventAware;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Talks to the bucket on threads of its own, so that no pass waits for it, and brings a pass when there is news. A
 * cluster has one job at a time, so a deletion never overtakes an upload. Only a pass starts a job, also to repeat one.
 */
final class BucketJobs extends AbstractEventSource<Void, HostedCluster>
        implements ResourceEventAware<HostedCluster>, LetsGo {
    private static final String NAME = "oidc-bucket";
    private static final int THREADS = 8;
    private static final Duration FIRST_RETRY_DELAY = Duration.ofSeconds(1);
    private static final Duration LONGEST_RETRY_DELAY = Duration.ofSeconds(30);

    private final Supplier<Bucket> bucket;
    private final Duration checkInterval;
    private final ScheduledThreadPoolExecutor threads =
            new ScheduledThreadPoolExecutor(THREADS, Threads.daemons(NAME), new ThreadPoolExecutor.DiscardPolicy());
    private final Map<String, Lane> lanesByUid = new ConcurrentHashMap<>();

    /** How a job ended. */
    private record Outcome(Object goal, Optional<Problem> failure) {}

    BucketJobs(Supplier<Bucket> bucket, Duration checkInterval) {
        super(Void.class, NAME);
        this.bucket = bucket;
        this.checkInterval = checkInterval;
        threads.setRemoveOnCancelPolicy(true);
    }

    /**
     * Whether the pass's cluster has reached the goal. Starts the job if it is new, or due again.
     *
     * @param goal stands for the job: equal goals, equal jobs
     * @throws Problem if the last attempt failed
     */
    static boolean reach(Context<HostedCluster> context, Object goal, Consumer<Bucket> job) {
        BucketJobs jobs = (BucketJobs) context.eventSourceRetriever().getEventSourceFor(Void.class, NAME);
        return jobs.reach(context.getPrimaryResource(), goal, job);
    }

    boolean reach(HostedCluster cluster, Object goal, Consumer<Bucket> job) {
        return lanesByUid
                .computeIfAbsent(cluster.getMetadata().getUid(), uid -> new Lane(ResourceID.fromResource(cluster)))
                .reach(goal, job);
    }

    @Override
    public void stop() {
        super.stop();
        threads.shutdownNow();
    }

    @Override
    public Set<Void> getSecondaryResources(HostedCluster cluster) {
        return Set.of();
    }

    @Override
    public void onResourceDeleted(HostedCluster cluster) {
        lanesByUid.remove(cluster.getMetadata().getUid());
    }

    @Override
    public boolean letGo(Context<?> context) {
        return lanesByUid.computeIfPresent(
                        context.getPrimaryResource().getMetadata().getUid(),
                        (uid, lane) -> lane.isRunning() ? lane : null)
                == null;
    }

    /** One cluster's jobs. */
    private final class Lane {
        private final ResourceID cluster;
        private boolean running;
        private Duration retryDelay = FIRST_RETRY_DELAY;
        private @Nullable Outcome last;

        /** Pending for as long as the last outcome stands. */
        private @Nullable Future<?> expiry;

        Lane(ResourceID cluster) {
            this.cluster = cluster;
        }

        synchronized boolean isRunning() {
            return running;
        }

        synchronized boolean reach(Object goal, Consumer<Bucket> job) {
            if (last != null && !last.goal().equals(goal)) {
                last = null;
            }
            if (!running && (last == null || expiry == null)) {
                running = true;
                threads.execute(() -> finish(new Outcome(goal, attempt(job))));
            }
            if (last != null && last.failure().isPresent()) {
                throw last.failure().get();
            }
            return last != null;
        }

        private Optional<Problem> attempt(Consumer<Bucket> job) {
            try {
                job.accept(bucket.get());
                return Optional.empty();
            } catch (Problem problem) {
                return Optional.of(problem);
            } catch (RuntimeException e) {
                return Optional.of(new Problem(Reasons.RECONCILIATION_ERROR, Problem.explain(e)));
            }
        }

        private void finish(Outcome outcome) {
            synchronized (this) {
                running = false;
                last = outcome;
                if (expiry != null) {
                    expiry.cancel(false);
                }
                expiry = threads.schedule(this::expire, pauseAfter(outcome).toMillis(), MILLISECONDS);
            }
            wake();
        }

        private Duration pauseAfter(Outcome outcome) {
            if (outcome.failure().isEmpty()) {
                retryDelay = FIRST_RETRY_DELAY;
                return checkInterval;
            }
            Duration pause = retryDelay;
            Duration doubled = pause.multipliedBy(2);
            retryDelay = doubled.compareTo(LONGEST_RETRY_DELAY) < 0 ? doubled : LONGEST_RETRY_DELAY;
            return pause;
        }

        private void expire() {
            synchronized (this) {
                expiry = null;
            }
            wake();
        }

        private void wake() {
            getEventHandler().handleEvent(new Event(cluster));
        }
    }
}
