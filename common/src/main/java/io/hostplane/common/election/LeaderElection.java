package io.hostplane.common.election;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderCallbacks;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElectionConfig;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElectionConfigBuilder;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElector;
import io.hostplane.api.Metadata;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.Shard;
import io.hostplane.common.Threads;
import io.hostplane.common.client.ManagementClients;
import io.hostplane.common.leader.Leadership;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.actuate.info.Info;
import org.springframework.boot.actuate.info.InfoContributor;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.env.Environment;

/** Campaigns for the service's Lease for as long as the application runs, again after each loss. */
final class LeaderElection implements Leadership, SmartLifecycle, InfoContributor {
    private static final Logger LOG = LoggerFactory.getLogger(LeaderElection.class);

    private final KubernetesClient client;
    private final LeaderElectionProperties properties;
    private final ServiceIdentity identity;
    private final String namespace;
    private final String lease;
    private final Environment environment;
    private final Executor executor = Executors.newCachedThreadPool(Threads.daemons("leader-election"));

    private volatile boolean running;
    private volatile @Nullable Term term;
    private volatile @Nullable String holder;
    private @Nullable CompletableFuture<?> election;

    LeaderElection(
            ManagementClients clients,
            LeaderElectionProperties properties,
            ServiceIdentity identity,
            Shard shard,
            Environment environment) {
        this.lease = shard.lease(identity);
        this.environment = environment;
        this.client = clients.impatient(properties.renewDeadline().dividedBy(3));
        this.properties = properties;
        this.identity = identity;
        this.namespace = properties.namespaceOrDefault(client);
    }

    @Override
    public OptionalLong term() {
        Term current = term;
        return current != null && current.isLeading() ? OptionalLong.of(current.number()) : OptionalLong.empty();
    }

    @Override
    public boolean isSettled() {
        return holder != null;
    }

    @Override
    public void start() {
        running = true;
        campaign(1);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private synchronized void campaign(long number) {
        if (!running) {
            return;
        }
        Term next = new Term(
                number,
                new CachedLease(
                        new ObjectMetaBuilder()
                                .withNamespace(namespace)
                                .withName(lease)
                                .withAnnotations(directions())
                                .build(),
                        identity.replica()),
                properties.renewDeadline());
        term = next;
        LeaderElectionConfig config = new LeaderElectionConfigBuilder()
                .withName(lease)
                .withLock(next)
                .withLeaseDuration(properties.leaseDuration())
                .withRenewDeadline(properties.renewDeadline())
                .withRetryPeriod(properties.retryPeriod())
                .withReleaseOnCancel()
                .withLeaderCallbacks(new LeaderCallbacks(() -> {}, next::end, this::noteHolder))
                .build();
        election = new LeaderElector(client, config, executor).start();
        election.whenCompleteAsync(
                (result, failure) -> {
                    next.end();
                    if (running) {
                        LOG.warn("Lost the Lease {}/{}, and stopped writing", namespace, lease);
                        campaign(number + 1);
                    }
                },
                executor);
    }

    /** The Lease's annotations, by which the command finds the leader's actuator. */
    private Map<String, String> directions() {
        return Map.of(
                Metadata.ACTUATOR,
                "http://127.0.0.1:%s%s"
                        .formatted(
                                environment.getProperty("local.server.port", "0"),
                                environment.getProperty("management.endpoints.web.base-path", "/actuator")),
                Metadata.POD,
                environment.containsProperty("KUBERNETES_SERVICE_HOST")
                                && !environment.containsProperty("hostplane.kubernetes.kubeconfig")
                        ? environment.getProperty("HOSTNAME", "")
                        : "");
    }

    private void noteHolder(@Nullable String newHolder) {
        holder = requireNonNullElse(newHolder, "");
        LOG.info(
                "The Lease {}/{} is held by {}",
                namespace,
                lease,
                identity.replica().equals(newHolder) ? "this replica" : requireNonNullElse(newHolder, "nobody"));
    }

    /** Releases the Lease, so that a standby need not wait for it to expire. */
    @Override
    public synchronized void stop() {
        running = false;
        if (election != null) {
            election.cancel(true);
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** Starts before the controllers, and stops after them. */
    @Override
    public int getPhase() {
        return DEFAULT_PHASE - 1;
    }

    @Override
    public void contribute(Info.Builder info) {
        info.withDetail(
                "leadership",
                Map.of(
                        "lease",
                        namespace + "/" + lease,
                        "replica",
                        identity.replica(),
                        "holder",
                        requireNonNullElse(holder, ""),
                        "leading",
                        isLeading()));
    }
}
