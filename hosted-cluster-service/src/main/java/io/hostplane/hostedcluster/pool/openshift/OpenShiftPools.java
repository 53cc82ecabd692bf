package io.hostplane.hostedcluster.pool.openshift;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.pool.boot.BootConfig;
import io.hostplane.hostedcluster.pool.boot.PoolInput;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.List;
import org.springframework.stereotype.Component;

/** Reads what an OpenShift pool's configuration is made from. */
@Component
public final class OpenShiftPools {
public List<EventSource<?, NodePool>> eventSources(EventSourceContext<NodePool> context) { return List.of(); }
public BootConfig boot(Context<NodePool> context, PoolInput input) { throw Problem.unsupported("OpenShift pools get no configuration yet."); }
public List<ConfigMap> tuning(Context<NodePool> context, PoolInput input) { return List.of(); }
}
