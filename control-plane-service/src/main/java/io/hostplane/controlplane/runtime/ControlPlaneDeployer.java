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

/** One control plane's place in a runtime. */
public interface ControlPlaneDeployer {
    EtcdStorage etcd();

    /** The fields of the spec, without {@code spec.}, that take effect only in this runtime. */
    Set<String> appliedFields();

    /** Whether components have images, resources and Services here. */
    boolean runsContainers();

    /** Whether a replica that has been replaced may still finish requests. */
    boolean isDraining(String component);

    /**
     * The etcds that a cluster runs, in order, on its way to another release. It is the present one alone if that stays. None is of an
     * older minor version, which would not start on the data. Empty if etcd's rules allow no path.
     */
    Optional<List<EtcdChoice>> etcdPath(Settings present, String release);

    /**
     * Whether the programs of another release are known to be at hand. Throws a {@code Problem} if they are not to be had.
     *
     * @param steps the release's settings, with each etcd of its {@link #etcdPath}
     */
    boolean tryOut(List<Settings> steps);

    /** As it is stored, in a runtime that has one. */
    default Optional<NetworkPolicy> egressPolicy() {
        return Optional.empty();
    }

    /** Keeps what runs already away from the management cluster, in a pass whose settings are refused. */
    default void ensureIsolated() {}

    /**
     * Reserves addresses. Throws a {@code Problem} for what it cannot run, and while it waits for an address.
     *
     * @param earlier where the API server was. It gets that port again, unless the spec names one or another cluster has it.
     */
    Placement place(Settings settings, Optional<Endpoint> earlier);

    /**
     * Makes these the components, of which the target says which run, and returns without waiting for them.
     *
     * @return false if some are held back until others are ready, and so may still use objects of earlier passes
     */
    boolean run(Settings settings, List<Component> components, ControlPlaneSecrets secrets);

    /**
     * For the components that {@link #run} has not reached in this pass: restarts those that began before one of their certificates
     * was issued, with the settings that they have.
     */
    void reload(List<IssuedLeaves.Issued> certificates);

    /**
     * Keeps alive whatever was last asked for, and reports on it. Empty until the components have been looked at, upon
     * which the event source brings another pass.
     */
    Optional<List<ComponentStatus>> observe();

    /** The conditions that only this runtime has. Ask after {@link #observe}. */
    default List<Verdict> conditions() {
        return List.of();
    }

    /** The HostedControlPlane is going but its cluster stays: keep all for its successor, or until the cluster goes. */
    void release(ResourceID cluster);

    /** Stops the components and removes their data. */
    void destroy();

    /** Whether no component runs any more, after {@link #destroy}. */
    boolean hasStopped();
}
