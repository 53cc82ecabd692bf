package io.hostplane.hostedcluster.cluster;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.status.Verdict;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.List;

/** A bean of this type adds a step to the pass of every cluster that has its control plane. What it no longer applies is pruned. */
public interface ClusterAddOn {
    /** Besides those of the cluster's own Secrets and ConfigMaps, and the referenced ones. */
    default List<EventSource<?, HostedCluster>> eventSources(EventSourceContext<HostedCluster> context) {
        return List.of();
    }

    /** Not called during a pause. */
    default void apply(Context<HostedCluster> context, Applier applier) {}

    /** Makes no write. */
    default List<Verdict> observe(Context<HostedCluster> context, Applier applier) {
        return List.of();
    }
}
