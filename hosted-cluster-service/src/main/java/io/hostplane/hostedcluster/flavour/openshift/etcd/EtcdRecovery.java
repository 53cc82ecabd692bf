package io.hostplane.hostedcluster.flavour.openshift.etcd;

import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyIngressRule;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPort;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpec;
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
import io.hostplane.hostedcluster.cluster.ClusterAddOn;
import io.hostplane.hostedcluster.resource.Identities;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;

/** Has each OpenShift cluster's managed etcd checked, opens the way to it, and shows the last check's condition. */
@Component
@ConditionalOnBooleanProperty(name = "hostplane.openshift.etcd-recovery")
@ConditionalOnBooleanProperty(name = "hostplane.openshift.enabled", matchIfMissing = true)
final class EtcdRecovery implements ClusterAddOn {
    private final EtcdProperties properties;
    private final Leadership leadership;
    private final OperatorNamespace operatorNamespace;
    private final Shard shard;
    private final Clock clock;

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

    static boolean concerns(HostedCluster cluster) {
        return cluster.getSpec() != null
                && Flavour.of(cluster) == Flavour.OPENSHIFT
                && cluster.getSpec().etcd().managementType() == Etcd.Management.MANAGED;
    }

    @Override
    public List<EventSource<?, HostedCluster>> eventSources(EventSourceContext<HostedCluster> context) {
        return List.of(new CheckSchedule(context, properties, leadership, clock));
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
        // After a restart the condition stands until the first check, so that its alert does not flap.
        return CheckSchedule.of(context)
                .follow(cluster)
                .or(() -> Condition.find(cluster.status().conditions(), RecoveryCondition.TYPE)
                        .map(last -> Verdict.repeating(last, Verdict.Tone.NEUTRAL)))
                .stream()
                .toList();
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
