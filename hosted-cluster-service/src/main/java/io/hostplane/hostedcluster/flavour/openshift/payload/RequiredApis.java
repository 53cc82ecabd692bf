package io.hostplane.hostedcluster.flavour.openshift.payload;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.cluster.release.OpenShiftRelease;
import io.hostplane.hostedcluster.clusterapi.CapiVersion;
import io.hostplane.hostedcluster.clusterapi.ClusterApi;
import io.hostplane.hostedcluster.platform.spi.ClusterPlatform;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.hostedcluster.resource.Minor;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Says which CRDs of other projects are missing, and how to get them. */
final class RequiredApis {
    private final ApiDiscovery discovery;

    RequiredApis(ApiDiscovery discovery) {
        this.discovery = discovery;
    }

    /** What a platform cannot do without. */
    Optional<Problem> ofPlatform(ClusterPlatform platform, CapiVersion version) {
        return missing(
                machineKinds(platform, version).stream(),
                "Platform " + platform.name(),
                platform.name().toLowerCase(Locale.ROOT));
    }

    /** What the programs of a payload use. We can deploy them before that is there. */
    Optional<Problem> ofPayload(HostedCluster cluster, OpenShiftRelease release, ClusterApi clusterApi) {
        return missing(
                        Stream.of(ExternalResource.ControlPlaneComponent.class, ExternalResource.PodMonitor.class),
                        "An OpenShift release",
                        "openshift")
                .or(() -> clusterApi.missingFor(
                        cluster, Minor.of(release.release().version())));
    }

    static List<Class<? extends ExternalResource>> machineKinds(ClusterPlatform platform, CapiVersion version) {
        return platform.kinds().isEmpty()
                ? List.of()
                : Stream.concat(Stream.of(version.cluster()), platform.kinds().stream())
                        .toList();
    }

    private Optional<Problem> missing(Stream<Class<? extends ExternalResource>> kinds, String user, String set) {
        String names = kinds.filter(kind -> !discovery.serves(kind))
                .map(kind -> HasMetadata.getFullResourceName(kind) + " " + HasMetadata.getVersion(kind))
                .collect(joining(", "));
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(new Problem(
                        Reasons.CRD_NOT_INSTALLED,
                        "%s needs CRDs that the management cluster does not serve: %s. Run ./install-crds %s (see docs/openshift/overview.md)."
                                .formatted(user, names, set)));
    }
}
