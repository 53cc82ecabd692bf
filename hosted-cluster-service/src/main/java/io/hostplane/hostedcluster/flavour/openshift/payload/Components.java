package io.hostplane.hostedcluster.flavour.openshift.payload;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.hostedcluster.cluster.release.OpenShiftRelease;
import io.hostplane.hostedcluster.clusterapi.ClusterApi;
import io.hostplane.hostedcluster.resource.Annotations;
import io.hostplane.support.network.ManagementNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Decides what an OpenShift cluster gets. Each component is built apart, so that one's failure spares the others. */
final class Components {
    private Components() {}

    static List<Supplier<List<HasMetadata>>> of(OpenShiftInputs site, Supplier<ManagementNetwork> network) {
        HostedCluster cluster = site.cluster();
        OpenShiftRelease release = site.openShift();
        List<Supplier<List<HasMetadata>>> components = new ArrayList<>();
        components.add(() -> NetworkPolicies.objects(site, network));
        components.add(() -> ControlPlaneOperator.objects(site));
        if (release.claims(OpenShiftRelease.Claim.SIGNS_CSRS)
                && !Annotations.has(cluster, "disable-pki-reconciliation")) {
            components.add(() -> ControlPlaneOperator.signingAccess(cluster));
        }
        if (site.fleet().openShift().clusterMonitoring()) {
            components.add(() -> ControlPlaneOperator.prometheusAccess(cluster));
        }
        if (!release.claims(OpenShiftRelease.Claim.IGNITION)) {
            components.add(() -> Unclaimed.machineConfigServer(site));
            components.add(() -> Unclaimed.ignitionOrder(site));
        }
        if (ClusterApi.runsBeside(cluster)) {
            components.add(() -> MachineControllers.manager(site));
            components.add(() -> MachineControllers.provider(site));
            if (!release.claims(OpenShiftRelease.Claim.AUTOSCALER)) {
                components.add(() -> Unclaimed.autoscaler(site));
            }
            if (!release.claims(OpenShiftRelease.Claim.MACHINE_APPROVER)) {
                components.add(() -> Unclaimed.approver(site));
            }
        }
        return components;
    }
}
