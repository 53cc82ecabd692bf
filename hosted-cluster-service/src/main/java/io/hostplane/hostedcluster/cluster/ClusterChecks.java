package io.hostplane.hostedcluster.cluster;

import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedClusterSpec;
import io.hostplane.api.v1beta1.PlatformType;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.spec.Specs;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import java.util.Optional;

/** What a CRD cannot check of a HostedCluster. */
final class ClusterChecks {
    private ClusterChecks() {}

    static void run(HostedCluster cluster, Problems problems) {
        HostedClusterSpec spec = cluster.getSpec();
        problems.run(() -> nameFits(cluster));
        problems.run(() -> release(spec));
        problems.run(() -> Specs.networks(spec.networking()));
        problems.run(() -> Specs.apiServerPublishing(spec.services()));
        problems.run(() -> Specs.aesCbc(spec.secretEncryption()));
        Optional.ofNullable(spec.etcd().unmanaged()).ifPresent(etcd -> problems.run(() -> Specs.etcdEndpoints(etcd)));
        problems.run(() -> Specs.valid(ControlPlaneOptions.of(cluster)::konnectivity));
    }

    private static void nameFits(HostedCluster cluster) {
        String namespace = Names.controlPlaneNamespace(cluster);
        if (namespace.length() > Names.MAX_NAMESPACE_LENGTH) {
            throw Problem.invalid(
                    "metadata.name is too long: the control plane's namespace, %s, would have %d characters, and may have %d. Create the cluster under a shorter name."
                            .formatted(namespace, namespace.length(), Names.MAX_NAMESPACE_LENGTH));
        }
    }

    private static void release(HostedClusterSpec spec) {
        String image = spec.release().image();
        if (!KubernetesVersion.isKubernetesImage(image)) {
            throw Problem.unsupported(
                    "spec.release.image (%s) is not a kube-apiserver image, and Hostplane does not run OpenShift releases. Use one such as registry.k8s.io/kube-apiserver:v1.34.3."
                            .formatted(image));
        }
        Specs.version(image);
        if (spec.platform().type() != PlatformType.NONE) {
            throw Problem.unsupported(
                    "spec.platform.type is not None, the only platform of the Kubernetes flavour. It is immutable: delete the cluster and create it again.");
        }
    }
}
