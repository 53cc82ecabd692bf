package io.hostplane.hostedcluster.flavour.kubernetes;

import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.Operation;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedClusterSpec;
import io.hostplane.common.status.Problems;
import io.hostplane.support.spec.Specs;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Checks what the CRD cannot check of a Kubernetes cluster. */
public final class KubernetesChecks {
    private KubernetesChecks() {}

    public static void run(HostedCluster cluster, Problems problems) {
        HostedClusterSpec spec = cluster.getSpec();
        problems.run(() -> Specs.version(spec.release().image()));
        problems.run(() -> Specs.aesCbc(spec.secretEncryption()));
        ControlPlaneOptions options = ControlPlaneOptions.of(cluster);
        Stream.<Supplier<?>>of(
                        () -> Operation.wantsHibernation(cluster),
                        options::konnectivity,
                        options::isSmall,
                        options::memoryLimit,
                        options::dedicatedNodeLabels,
                        () -> options.requestLimit(ControlPlaneOptions.MAX_REQUESTS),
                        () -> options.requestLimit(ControlPlaneOptions.MAX_MUTATING_REQUESTS))
                .forEach(option -> problems.run(() -> Specs.valid(option)));
    }
}
