package io.hostplane.controlplane.runtime;

import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.common.status.Verdict;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.Placement;
import io.hostplane.controlplane.secret.ControlPlaneSecrets;
import io.hostplane.controlplane.secret.IssuedLeaves;
import io.hostplane.controlplane.spec.EtcdChoice;
import io.hostplane.controlplane.spec.Settings;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Runs one control plane in one runtime. Each reconciliation gets a new deployer. */
public interface ControlPlaneDeployer {
    /** The addresses that are reserved for a control plane. Components can be run only once they have these. */
    interface Reservation {
        Placement placement();

        /**
         * Applies the components, and returns without waiting for them. The settings' {@code RolloutTarget} says which of them run.
         *
         * @return false if some are held back until others are ready, and so may still use objects of earlier reconciliations
         */
        boolean run(List<Component> components, ControlPlaneSecrets secrets);
    }

    EtcdStorage etcd();

    /** The fields of the spec, without {@code spec.}, that take effect only in this runtime. */
    Set<String> appliedFields();

    /** Whether components have images, resources and Services in this runtime. */
    boolean runsContainers();

    /** Whether a replica that has been replaced may still be finishing requests. */
    boolean isDraining(String component);

    /**
     * The etcd versions that a cluster must run, in order, on its way to another release. If etcd does not change, the list holds only
     * the present version. No step goes to an older minor version, which would not start on the data. The result is empty if etcd's
     * upgrade rules allow no path.
     */
    Optional<List<EtcdChoice>> etcdPath(Settings present, String release);

    /**
     * Whether the programs of another release are known to be available. Throws a {@code Problem} if they cannot be had.
     *
     * @param onTheWay the release's settings with each etcd of its {@link #etcdPath} that comes before the target's
     */
    boolean tryOut(List<Settings> onTheWay, Settings target);

    /** The stored egress policy, in a runtime that has one. */
    default Optional<NetworkPolicy> egressPolicy() {
        return Optional.empty();
    }

    /** Applies the egress policy when the settings are refused, so that running components still cannot reach the management cluster. */
    default void ensureIsolated() {}

    /**
     * Reserves addresses. Throws a {@code Problem} for settings that this runtime cannot run, and while it waits for an address.
     *
     * @param earlier the API server's previous address. It gets that port again, unless the spec names one or another cluster has it.
     */
    Reservation place(Settings settings, Optional<Endpoint> earlier);

    /**
     * Restarts the components that started before one of their certificates was issued, with the settings that they have. It skips
     * those that {@link Reservation#run} has applied in this reconciliation.
     */
    void reload(List<IssuedLeaves.Issued> certificates);

    /**
     * Supervises the components as they were last applied, and reports on them. The result is empty until their first health probe,
     * which triggers another reconciliation.
     */
    Optional<List<ComponentStatus>> observe();

    /** The conditions that only this runtime has. Call it after {@link #observe}. */
    default List<Verdict> conditions() {
        return List.of();
    }

    /** Leaves everything in place, for when the HostedControlPlane is deleted but its HostedCluster stays and will create another. */
    void release(ResourceID cluster);

    /** Stops the components and removes their data. */
    void destroy();

    /** Whether all components have stopped after {@link #destroy}. */
    boolean hasStopped();
}
