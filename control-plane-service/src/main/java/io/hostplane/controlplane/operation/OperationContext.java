package io.hostplane.controlplane.operation;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Operation;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.Cidr;
import io.hostplane.common.apply.Applier;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.hostplane.controlplane.runtime.ControlPlaneDeployer;
import io.hostplane.controlplane.runtime.HostedClusters;
import io.hostplane.controlplane.secret.LostKeys;
import io.hostplane.controlplane.secret.Rotations;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.support.network.Destinations;
import io.hostplane.support.spec.Specs;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What one pass gives the operations to go by.
 *
 * @param rolledOut empty if a problem kept the pass from it
 * @param components as they were then seen
 * @param settingsAt the spec's settings at another stage
 */
record OperationContext(
        HostedControlPlane controlPlane,
        KubernetesClient client,
        Applier applier,
        ControlPlaneDeployer site,
        Destinations destinations,
        OperationState ledger,
        BackupPolicy backupPolicy,
        Optional<RolledOut> rolledOut,
        List<ComponentStatus> components,
        Function<RolloutTarget, Settings> settingsAt,
        Jobs.OfPass jobs,
        Instant now) {

    String namespace() {
        return controlPlane.getMetadata().getNamespace();
    }

    /** The HostedCluster, as {@code namespace/name}. */
    String cluster() {
        return HostedClusters.keyOf(controlPlane);
    }

    String clusterId() {
        return Specs.clusterId(controlPlane.getSpec());
    }

    List<String> serviceNetwork() {
        return Specs.networks(controlPlane.getSpec().networking()).services().stream()
                .map(Cidr::toString)
                .toList();
    }

    LostKeys lostKeys() {
        return new LostKeys(applier, namespace(), Map.copyOf(ledger.keys));
    }

    /** The API server's readiness is all that is known of an unmanaged etcd. */
    boolean etcdServes() {
        return isServing(managesEtcd() ? Component.ETCD : Component.API_SERVER);
    }

    boolean managesEtcd() {
        return controlPlane.getSpec().etcd().unmanaged() == null;
    }

    Rotations rotations() {
        return new Rotations(applier, namespace());
    }

    Optional<String> unhandled(Operation operation, Optional<String> request) {
        return request.filter(it -> ledger.admits(operation, it));
    }

    /** Whether every component is as the ledger had it when the pass began. */
    boolean isSettled() {
        return rolledOut.isPresent() && components.stream().allMatch(ComponentStatus::settled);
    }

    /** Also true of one that the cluster does not have. */
    boolean isSettled(String component) {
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
