package io.hostplane.controlplane.spec;

import io.hostplane.api.v1beta1.Etcd;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.common.status.Problem;
import io.hostplane.support.spec.Specs;
import java.util.List;
import java.util.Optional;

/**
 * An etcd that the user runs, perhaps for many clusters.
 *
 * @param prefix of this cluster's keys. A cluster that is made again under its old name has another.
 */
public record ExternalEtcd(List<String> endpoints, String clientSecret, String prefix) {
    /** Empty for a managed etcd. */
    public static Optional<ExternalEtcd> of(HostedControlPlane controlPlane) {
        return Optional.ofNullable(controlPlane.getSpec().etcd().unmanaged()).map(etcd -> of(controlPlane, etcd));
    }

    private static ExternalEtcd of(HostedControlPlane controlPlane, Etcd.Unmanaged etcd) {
        HostedControlPlaneSpec spec = controlPlane.getSpec();
        String id = Specs.clusterId(spec);
        if (!id.matches("[A-Za-z0-9][-.A-Za-z0-9]*")) {
            throw Problem.invalid(
                    "spec.clusterID (%s) becomes part of the cluster's keys in etcd. Create the cluster with a UUID there, or without one."
                            .formatted(id));
        }
        return new ExternalEtcd(
                Specs.etcdEndpoints(etcd),
                etcd.tls().clientSecret().name(),
                "/hostplane/%s/%s".formatted(controlPlane.getMetadata().getNamespace(), id));
    }
}
