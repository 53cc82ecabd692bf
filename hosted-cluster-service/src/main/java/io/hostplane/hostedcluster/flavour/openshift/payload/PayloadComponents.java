package io.hostplane.hostedcluster.flavour.openshift.payload;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.hostedcluster.cluster.release.OpenShiftRelease;
import io.hostplane.hostedcluster.clusterapi.ClusterApi;
import io.hostplane.hostedcluster.resource.HyperShiftAnnotations;
import io.hostplane.support.network.ManagementNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Decides what an OpenShift cluster gets. Each component is built apart, so that one's failure spares the others. */
final class PayloadComponents {
    private PayloadComponents() {}

    static List<Supplier<List<HasMetadata>>> of(OpenShiftInputs inputs, Supplier<ManagementNetwork> network) {
        HostedCluster cluster = inputs.cluster();
        OpenShiftRelease release = inputs.openShift();
        List<Supplier<List<HasMetadata>>> components = new ArrayList<>();
        components.add(() -> PayloadNetworkPolicies.objects(inputs, network));
        components.add(() -> ControlPlaneOperator.objects(inputs));
        if (release.claims(OpenShiftRelease.Claim.SIGNS_CSRS)
                && !HyperShiftAnnotations.has(cluster, "disable-pki-reconciliation")) {
            components.add(() -> ControlPlaneOperator.signingAccess(cluster));
        }
        if (inputs.fleet().openShift().clusterMonitoring()) {
            components.add(() -> ControlPlaneOperator.prometheusAccess(cluster));
        }
        if (!release.claims(OpenShiftRelease.Claim.IGNITION)) {
            components.add(() -> FallbackComponents.machineConfigServer(inputs));
            components.add(() -> FallbackComponents.ignitionServerRequest(inputs));
        }
        if (ClusterApi.runsBeside(cluster)) {
            components.add(() -> MachineControllers.manager(inputs));
            components.add(() -> MachineControllers.provider(inputs));
            if (!release.claims(OpenShiftRelease.Claim.AUTOSCALER)) {
                components.add(() -> FallbackComponents.autoscaler(inputs));
            }
            if (!release.claims(OpenShiftRelease.Claim.MACHINE_APPROVER)) {
                components.add(() -> FallbackComponents.approver(inputs));
            }
        }
        return components;
    }
}
