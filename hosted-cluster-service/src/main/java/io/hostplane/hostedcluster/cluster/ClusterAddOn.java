package io.hostplane.hostedcluster.cluster;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.status.Verdict;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.List;

/**
 * A bean of this type adds a step to the reconciliation of every cluster that has a control plane. What it no longer applies is pruned.
 * Add-ons run by their {@code @Order}, so that moving a class does not reorder the requests or the problems in a status.
 */
public interface ClusterAddOn {
    /** Returns the event sources that it needs. Owned and referenced Secrets and ConfigMaps are watched already. */
    default List<EventSource<?, HostedCluster>> eventSources(EventSourceContext<HostedCluster> context) {
        return List.of();
    }

    /** Applies the add-on's objects. It is not called during a pause. */
    default void apply(Context<HostedCluster> context, Applier applier) {}

    /** Returns the add-on's conditions, and writes nothing. */
    default List<Verdict> observe(Context<HostedCluster> context, Applier applier) {
        return List.of();
    }
}
