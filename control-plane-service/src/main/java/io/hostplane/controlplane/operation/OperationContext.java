package io.hostplane.controlplane.operation;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.Cidr;
import io.hostplane.common.apply.Applier;
import io.hostplane.controlplane.operation.handler.Observation;
import io.hostplane.controlplane.operation.handler.RolledOut;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.runtime.ControlPlaneDeployer;
import io.hostplane.controlplane.runtime.HostedClusters;
import io.hostplane.controlplane.secret.LostKeys;
import io.hostplane.support.network.Destinations;
import io.hostplane.support.spec.Specs;
import java.util.List;
import java.util.Optional;

/** What one reconcile has observed, with the means to act on it. The handlers never see this. */
record OperationContext(
        Observation observed,
        KubernetesClient client,
        Applier applier,
        ControlPlaneDeployer deployer,
        Destinations destinations,
        OperationJobs jobs) {

    OperationContext with(OperationState state) {
        return new OperationContext(observed.with(state), client, applier, deployer, destinations, jobs);
    }

    HostedControlPlane controlPlane() {
        return observed.controlPlane();
    }

    OperationState state() {
        return observed.state();
    }

    Optional<RolledOut> rolledOut() {
        return observed.rolledOut();
    }

    String namespace() {
        return observed.namespace();
    }

    /** Returns the HostedCluster, as {@code namespace/name}. */
    String cluster() {
        return HostedClusters.keyOf(controlPlane());
    }

    List<String> serviceNetwork() {
        return Specs.networks(controlPlane().getSpec().networking()).services().stream()
                .map(Cidr::toString)
                .toList();
    }

    LostKeys lostKeys() {
        return new LostKeys(applier, namespace(), state().keys());
    }
}
