package io.hostplane.hostedcluster.cluster.infrastructure;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Reasons;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.clusterapi.CapiVersion;
import io.hostplane.hostedcluster.platform.spi.ClusterPlatform;
import io.hostplane.hostedcluster.resource.ExternalResource;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Says which CRDs of other projects are missing, and how to get them. */
public final class RequiredApis {
    private final ApiDiscovery discovery;

    public RequiredApis(ApiDiscovery discovery) {
        this.discovery = discovery;
    }

    /** Names the missing CRDs that the platform cannot do without. */
    Optional<Problem> ofPlatform(ClusterPlatform platform, CapiVersion version) {
        return missing(
                machineKinds(platform, version).stream(),
                "Platform " + platform.name(),
                platform.name().toLowerCase(Locale.ROOT));
    }

    static List<Class<? extends ExternalResource>> machineKinds(ClusterPlatform platform, CapiVersion version) {
        return platform.kinds().isEmpty()
                ? List.of()
                : Stream.concat(Stream.of(version.cluster()), platform.kinds().stream())
                        .toList();
    }

    public Optional<Problem> missing(Stream<Class<? extends ExternalResource>> kinds, String user, String set) {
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
