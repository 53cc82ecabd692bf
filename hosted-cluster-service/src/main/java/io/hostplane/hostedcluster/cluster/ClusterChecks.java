package io.hostplane.hostedcluster.cluster;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.Etcd;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedClusterSpec;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.api.v1beta1.reference.NameReference;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.support.spec.Specs;
import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks what the CRD cannot check of a HostedCluster, whatever its platform and flavour. */
final class ClusterChecks {
    private ClusterChecks() {}

    static void run(HostedCluster cluster, Optional<String> earlierImage, Problems problems) {
        HostedClusterSpec spec = cluster.getSpec();
        problems.run(() -> nameFits(cluster));
        problems.run(() -> earlierImage.ifPresent(image -> keepsFlavour(cluster, image)));
        problems.run(() -> Specs.apiServerPublishing(spec.services()));
        problems.run(() -> hostnamesDiffer(spec));
        problems.run(() -> etcd(spec.etcd()));
        // IBM Cloud's clusters have ranges that overlap, by design.
        if (spec.platform().type() != PlatformType.IBM_CLOUD) {
            problems.run(() -> Specs.networks(spec.networking()));
        }
    }

    private static void nameFits(HostedCluster cluster) {
        String namespace = Names.controlPlaneNamespace(cluster);
        if (namespace.length() > Names.MAX_NAMESPACE_LENGTH) {
            throw Problem.invalid(
                    "metadata.name is too long: the control plane's namespace, %s, would have %d characters, and may have %d. Create the cluster under a shorter name."
                            .formatted(namespace, namespace.length(), Names.MAX_NAMESPACE_LENGTH));
        }
    }

    private static void keepsFlavour(HostedCluster cluster, String earlierImage) {
        if (Flavour.ofImage(earlierImage) != Flavour.of(cluster)) {
            throw Problem.invalid(
                    "spec.release.image cannot change between Kubernetes and OpenShift. Put back one like %s."
                            .formatted(earlierImage));
        }
    }

    private static void hostnamesDiffer(HostedClusterSpec spec) {
        Set<String> seen = new HashSet<>();
        spec.services().stream()
                .map(ServicePublishing::servicePublishingStrategy)
                .flatMap(strategy -> Stream.of(strategy.route(), strategy.loadBalancer()))
                .filter(Objects::nonNull)
                .map(settings -> requireNonNullElse(settings.hostname(), "").toLowerCase(Locale.ROOT))
                .filter(name -> !name.isEmpty() && !seen.add(name))
                .findFirst()
                .ifPresent(name -> {
                    throw Problem.invalid(
                            "spec.services publishes two services as %s. Create the cluster with a name for each."
                                    .formatted(name));
                });
    }

    private static void etcd(Etcd etcd) {
        if (etcd.managementType() != Etcd.Management.UNMANAGED) {
            return;
        }
        Etcd.Unmanaged unmanaged = etcd.unmanaged();
        if (unmanaged == null
                || NameReference.nameOf(unmanaged.tls().clientSecret()).isEmpty()) {
            throw Problem.invalid("spec.etcd.unmanaged is incomplete. Give its endpoint and tls.clientSecret.name.");
        }
        Specs.etcdEndpoints(unmanaged);
    }
}
