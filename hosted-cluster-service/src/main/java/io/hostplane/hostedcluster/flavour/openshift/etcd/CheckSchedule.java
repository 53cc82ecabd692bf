package io.hostplane.hostedcluster.flavour.openshift.etcd;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.value.Pause;
import io.hostplane.common.Threads;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.logging.ClusterContext;
import io.hostplane.common.shard.LetsGo;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.IndexerResourceCache;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/**
 * Repeats each cluster's {@link EtcdCheck} off the workers' threads, for one term as leader. A cluster has one check at
 * a time, and a changed condition brings a pass.
 */
final class CheckSchedule extends AbstractEventSource<EtcdCheck, HostedCluster> implements LetsGo {
    private static final Logger LOG = LoggerFactory.getLogger(CheckSchedule.class);
    private static final int THREADS = 8;

    private final KubernetesClient client;
    private final IndexerResourceCache<HostedCluster> clusters;
    private final EtcdProperties properties;
    private final Leadership leadership;
    private final Clock clock;
    private final Map<String, Followed> byUid = new ConcurrentHashMap<>();
    private final Set<Followed> checking = ConcurrentHashMap.newKeySet();
    private final ScheduledThreadPoolExecutor threads =
            new ScheduledThreadPoolExecutor(THREADS, Threads.daemons("etcd"), new ThreadPoolExecutor.DiscardPolicy());

    CheckSchedule(
            EventSourceContext<HostedCluster> context, EtcdProperties properties, Leadership leadership, Clock clock) {
        super(EtcdCheck.class, "etcd-checks");
        this.client = context.getClient();
        this.clusters = context.getPrimaryCache();
        this.properties = properties;
        this.leadership = leadership;
        this.clock = clock;
    }

    static CheckSchedule of(Context<HostedCluster> context) {
        return (CheckSchedule) context.eventSourceRetriever().getEventSourceFor(EtcdCheck.class);
    }

    /** For a cluster whose namespace is known to be its own. Returns the last check's condition, if there is one. */
    Optional<Verdict> follow(HostedCluster cluster) {
        Followed fresh = new Followed(cluster);
        Followed known = byUid.putIfAbsent(cluster.getMetadata().getUid(), fresh);
        if (known != null) {
            return Optional.ofNullable(known.verdict);
        }
        fresh.checkAfter(Duration.ZERO);
        return Optional.empty();
    }

    @Override
    public boolean letGo(Context<?> context) {
        String uid = context.getPrimaryResource().getMetadata().getUid();
        byUid.remove(uid);
        return checking.stream().noneMatch(followed -> followed.uid.equals(uid));
    }

    @Override
    public void stop() {
        threads.shutdownNow();
        super.stop();
    }

    @Override
    public Set<EtcdCheck> getSecondaryResources(HostedCluster primary) {
        return Set.of();
    }

    private final class Followed {
        private final ResourceID id;
        private final String uid;
        private final String namespace;
        private final EtcdMaintenance space = new EtcdMaintenance(properties.defragmentAbove());
        private volatile @Nullable Verdict verdict;

        Followed(HostedCluster cluster) {
            this.id = ResourceID.fromResource(cluster);
            this.uid = cluster.getMetadata().getUid();
            this.namespace = Names.controlPlaneNamespace(cluster);
        }

        @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failures.
        void checkAfter(Duration delay) {
            threads.schedule(this::run, delay.toMillis(), TimeUnit.MILLISECONDS);
        }

        private void run() {
            Optional<HostedCluster> cluster = cluster();
            if (cluster.isEmpty()) {
                byUid.remove(uid, this);
                return;
            }
            checking.add(this);
            MDC.put(ClusterContext.KEY, Metadata.key(cluster.get()));
            try {
                if (mayAct()) {
                    new EtcdCheck(client, namespace, properties, space, this::fence, clock)
                            .run()
                            .ifPresent(this::report);
                }
            } catch (RuntimeException e) {
                if (mayAct()) {
                    LOG.warn("Cannot check etcd: {}", Problem.explain(e));
                }
            } finally {
                checking.remove(this);
                MDC.remove(ClusterContext.KEY);
                Verdict last = verdict;
                boolean replacing = last != null && last.status().equals("True");
                checkAfter(replacing ? properties.intervalWhileReplacing() : properties.interval());
            }
        }

        private void report(Verdict found) {
            if (!found.equals(verdict) && mayAct()) {
                verdict = found;
                getEventHandler().handleEvent(new Event(id));
            }
        }

        /** A check may take minutes, so this is asked again before each of its requests to etcd, and each change. */
        private void fence() {
            if (!mayAct()) {
                throw new IllegalStateException("The check was called off.");
            }
        }

        private boolean mayAct() {
            return !threads.isShutdown()
                    && leadership.isLeading()
                    && cluster()
                            .filter(it -> !Pause.of(it.getSpec().pausedUntil()).holdsAt(clock.instant()))
                            .isPresent();
        }

        private Optional<HostedCluster> cluster() {
            return clusters.get(id)
                    .filter(unused -> equals(byUid.get(uid)))
                    .filter(it -> uid.equals(it.getMetadata().getUid()) && EtcdRecovery.concerns(it))
                    .filter(it -> !it.isMarkedForDeletion() || Metadata.isProtected(it));
        }
    }
}
