package io.hostplane.hostedcluster.flavour;

import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.status.Problems;
import io.hostplane.hostedcluster.cluster.release.PoolReleases;
import io.hostplane.hostedcluster.nodepool.boot.BootConfig;
import io.hostplane.hostedcluster.nodepool.boot.BootSecrets;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.nodepool.boot.Sources;
import io.hostplane.hostedcluster.nodepool.machine.MachineFlavour;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The steps of a NodePool's reconciliation that differ between Kubernetes and OpenShift. Any may throw a {@link Problem}. */
public interface PoolFlavour extends MachineFlavour {
    Flavour flavour();

    /** Returns the providers' kinds that the controller must cache for this flavour, where they are served. */
    List<Class<? extends ExternalResource>> cachedKinds();

    default List<EventSource<?, NodePool>> eventSources(EventSourceContext<NodePool> context) {
        return List.of();
    }

    /** Checks that the flavour can use the pool's name. */
    default void checkName(NodePool pool) {}

    /** Checks the rest of what only this flavour demands of a pool, without a request. */
    default void checkSpec(NodePool pool, Problems problems) {}

    /** Looks the pool's release up. The result is empty until a registry has answered, which triggers a reconciliation. */
    Optional<PoolReleases.Choice> resolveRelease(Context<NodePool> context, HostedCluster cluster, Applier applier);

    /**
     * Returns what the pool's machines are to boot from.
     *
     * @param userData the Secret that the pool's MachineDeployment or MachineSet gives new machines now
     */
    BootConfig boot(Context<NodePool> context, PoolInput input, Optional<String> userData);

    default Map<String, String> tokenLabels() {
        return Map.of();
    }

    /** Publishes the hash that new machines get, and returns it. It may still be that of an earlier configuration. */
    default String publishHash(PoolInput input, BootConfig boot, BootSecrets secrets, Applier applier) {
        return boot.hash();
    }

    /** Checks {@code spec.tuningConfig}, and applies it unless the pool is paused. */
    void applyTuning(Context<NodePool> context, PoolInput input, Applier applier, boolean paused);

    /** Returns where the machines fetch their configuration, once that is known. */
    Optional<IgnitionEndpoint> ignitionEndpoint(Sources sources, HostedCluster cluster);

    /** Returns the CA bundle that the user data of the cluster's pools pins. */
    Optional<String> ignitionBundle(Context<HostedCluster> context);

    /** Says which Secret holds that CA, for a message to the user. */
    String ignitionAuthoritySecret(HostedCluster cluster);

    /** Returns whether guest-config-service counts the cluster's nodes. */
    boolean countsNodes();

    /** Returns whether the control plane comes with a cluster autoscaler. */
    boolean hasAutoscaler();
}
