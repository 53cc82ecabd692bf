package io.hostplane.controlplane.operation.handler;

import io.hostplane.api.Operation;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.controlplane.backup.BackupProperties;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.datastore.Datastore;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.runtime.ComponentStatus;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * All that an operation may base a decision on.
 *
 * @param rolledOut empty if a problem kept this reconcile from rolling the control plane out
 * @param components the components as they were seen after the rollout
 */
public record Observation(
        HostedControlPlane controlPlane,
        OperationState state,
        Optional<RolledOut> rolledOut,
        List<ComponentStatus> components,
        BackupProperties backups,
        Lookups lookups,
        Instant now) {

    public Observation with(OperationState next) {
        return new Observation(controlPlane, next, rolledOut, components, backups, lookups, now);
    }

    public String namespace() {
        return controlPlane.getMetadata().getNamespace();
    }

    public BackupPolicy backupPolicy() {
        return BackupPolicy.of(backups, controlPlane, state, now);
    }

    public boolean managesEtcd() {
        return Datastore.of(controlPlane).isManaged();
    }

    /** The API server's readiness is all that is known of an unmanaged etcd. */
    boolean etcdServes() {
        return isServing(managesEtcd() ? Component.ETCD : Component.API_SERVER);
    }

    /** Returns the request if the operation has not accepted it before. */
    Optional<String> unhandled(Operation operation, Optional<String> request) {
        return request.filter(it -> state.admits(operation, it));
    }

    /** Whether every component runs as the state asked when this reconcile began. */
    boolean isSettled() {
        return rolledOut.isPresent() && components.stream().allMatch(ComponentStatus::settled);
    }

    /** A component that the cluster does not have counts as settled. */
    public boolean isSettled(String component) {
        return rolledOut.isPresent()
                && status(component).map(ComponentStatus::settled).orElse(true);
    }

    boolean isServing(String component) {
        return status(component).filter(ComponentStatus::serving).isPresent();
    }

    Optional<ComponentStatus> status(String component) {
        return components.stream().filter(it -> it.name().equals(component)).findFirst();
    }
}
