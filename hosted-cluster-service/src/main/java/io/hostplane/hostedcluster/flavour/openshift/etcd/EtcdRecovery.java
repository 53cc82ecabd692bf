package io.hostplane.hostedcluster.flavour.openshift.etcd;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyIngressRule;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPort;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpec;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.Shards;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.Etcd;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.Shard;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.status.Verdict;
import io.hostplane.common.task.BackgroundTasks;
import io.hostplane.common.task.Task;
import io.hostplane.hostedcluster.cluster.ClusterAddOn;
import io.hostplane.hostedcluster.resource.Identities;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.ResourceCache;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Checks each OpenShift cluster's managed etcd in the background, admits those checks by a NetworkPolicy, and reports their condition. */
@Component
@Order(30)
@ConditionalOnBooleanProperty(name = "hostplane.openshift.etcd-recovery")
@ConditionalOnBooleanProperty(name = "hostplane.openshift.enabled", matchIfMissing = true)
final class EtcdRecovery implements ClusterAddOn {
    private static final String TASKS = "etcd-checks";
    private static final int THREADS = 8;

    private final EtcdProperties properties;
    private final Leadership leadership;
    private final OperatorNamespace operatorNamespace;
    private final Shard shard;
    private final Clock clock;
    private volatile @Nullable Executor lane;

    EtcdRecovery(
            EtcdProperties properties,
            Leadership leadership,
            OperatorNamespace operatorNamespace,
            Shard shard,
            Clock clock) {
        this.shard = shard;
        this.properties = properties;
        this.leadership = leadership;
        this.operatorNamespace = operatorNamespace;
        this.clock = clock;
    }

    private static boolean concerns(HostedCluster cluster) {
        return cluster.getSpec() != null
                && Flavour.of(cluster) == Flavour.OPENSHIFT
                && cluster.getSpec().etcd().managementType() == Etcd.Management.MANAGED;
    }

    @Override
    public List<EventSource<?, HostedCluster>> eventSources(EventSourceContext<HostedCluster> context) {
        BackgroundTasks<HostedCluster> tasks = new BackgroundTasks<>(TASKS, leadership, clock);
        lane = tasks.lane("etcd", THREADS);
        return List.of(tasks);
    }

    @Override
    public void apply(Context<HostedCluster> context, Applier applier) {
        if (concerns(context.getPrimaryResource())) {
            applier.createOrUpdate(admission(context.getPrimaryResource()));
        }
    }

    @Override
    public List<Verdict> observe(Context<HostedCluster> context, Applier applier) {
        HostedCluster cluster = context.getPrimaryResource();
        if (!concerns(cluster)) {
            return List.of();
        }
        List<Verdict> found =
                follow(cluster, BackgroundTasks.of(context, TASKS), context.getClient(), context.getPrimaryCache());
        if (!found.isEmpty()) {
            return found;
        }
        // After a restart the condition stands until the first check, so that its alert does not flap.
        return Condition.find(cluster.status().conditions(), RecoveryCondition.TYPE).stream()
                .map(last -> Verdict.repeating(last, Verdict.Tone.NEUTRAL))
                .toList();
    }

    /** Starts the checks of a cluster whose namespace is known to be its own. Returns the last condition, if there is one. */
    List<Verdict> follow(
            HostedCluster cluster,
            BackgroundTasks<HostedCluster> tasks,
            KubernetesClient client,
            ResourceCache<HostedCluster> clusters) {
        ResourceID id = ResourceID.fromResource(cluster);
        String uid = cluster.getMetadata().getUid();
        Supplier<Optional<HostedCluster>> current = () -> clusters.get(id)
                .filter(it -> uid.equals(it.getMetadata().getUid()) && concerns(it))
                .filter(it -> !it.isMarkedForDeletion() || Metadata.isProtected(it));
        RepeatedCheck check = new RepeatedCheck(current, () -> tasks.cancel(id), client, properties, clock);
        Task<List<Verdict>> task = new Task<>(uid, requireNonNull(lane), check)
                .exclusive()
                .every(this::intervalAfter)
                .whenDue(Task.WhenDue.RUN);
        return tasks.ask(id, task).orElse(List.of());
    }

    private Duration intervalAfter(List<Verdict> found) {
        boolean replacing = found.stream().anyMatch(verdict -> verdict.status().equals("True"));
        return replacing ? properties.intervalWhileReplacing() : properties.interval();
    }

    private NetworkPolicy admission(HostedCluster cluster) {
        NetworkPolicyPeer thisService = new NetworkPolicyPeer(
                null,
                labelled(Map.of("kubernetes.io/metadata.name", operatorNamespace.namespace())),
                labelled(Map.of(
                        "app.kubernetes.io/part-of",
                        "hostplane",
                        "app.kubernetes.io/name",
                        Shards.instance("hosted-cluster-service", shard.name()))));
        NetworkPolicyIngressRule rule = new NetworkPolicyIngressRule(
                List.of(thisService),
                List.of(new NetworkPolicyPort(null, new IntOrString(EtcdSet.CLIENT_PORT), "TCP")));
        return new NetworkPolicyBuilder()
                .withMetadata(Identities.inControlPlane(cluster, "etcd-recovery"))
                .withSpec(new NetworkPolicySpec(List.of(), List.of(rule), labelled(EtcdSet.LABELS), List.of("Ingress")))
                .build();
    }

    private static LabelSelector labelled(Map<String, String> labels) {
        return new LabelSelector(List.of(), labels);
    }
}
