package io.hostplane.hostedcluster.clusterapi;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.resource.HyperShiftAnnotations;
import io.hostplane.hostedcluster.resource.Minor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the management cluster has of Cluster API.
 *
 * @param version the version that we read and write. It is the stored one, so that our caches fill without the conversion webhook.
 * @param served the versions that an OpenShift cluster's programs can use
 * @param watchFilter empty if the management cluster's own managers have none
 */
public record ClusterApi(CapiVersion version, List<CapiVersion> served, String watchFilter) {
    public static final String GROUP = "cluster.x-k8s.io";
    public static final String CLUSTER_LABEL = GROUP + "/cluster-name";

    /** This stands in until a controller has started. */
    public static final ClusterApi UNKNOWN = new ClusterApi(CapiVersion.V1BETA1, List.of(), "");

    public static ClusterApi discover(ApiDiscovery discovery, ClusterApiProperties properties) {
        List<CapiVersion> served = usable(discovery);
        boolean switches = served.contains(CapiVersion.V1BETA2) && everyKindHasMoved(discovery);
        return new ClusterApi(switches ? CapiVersion.V1BETA2 : CapiVersion.V1BETA1, served, properties.watchFilter());
    }

    public boolean isInstalled() {
        return !served.isEmpty();
    }

    /** Whether the cluster has Cluster API's controllers in its own namespace. */
    public static boolean runsBeside(HostedCluster cluster) {
        return Flavour.of(cluster) == Flavour.OPENSHIFT
                && !HyperShiftAnnotations.has(cluster, "disable-machine-management");
    }

    /** The labels that leave a cluster's objects to the management cluster's own managers. */
    public Map<String, String> labels(HostedCluster cluster) {
        return watchFilter.isEmpty() || runsBeside(cluster) ? Map.of() : Map.of(GROUP + "/watch-filter", watchFilter);
    }

    /** Adds {@link #labels} to an object that is about to be applied. */
    public void label(HostedCluster cluster, HasMetadata object) {
        object.getMetadata().getLabels().putAll(labels(cluster));
    }

    /** Names a version without which one of the cluster's own controllers does not start. */
    public Optional<Problem> missingFor(HostedCluster cluster, Minor release) {
        if (!runsBeside(cluster)) {
            return Optional.empty();
        }
        String name = "OpenShift %d.%d".formatted(release.major(), release.minor());
        boolean latestAgentProvider = cluster.getSpec().platform().type() == PlatformType.AGENT
                && !HyperShiftAnnotations.has(cluster, "capi-provider-agent-image");
        // Every release's config operator reads Machines in v1beta1, also where its manager has moved on.
        Optional<Problem> v1beta1 = missing(CapiVersion.V1BETA1, name);
        if (v1beta1.isPresent()) {
            return v1beta1;
        }
        if (release.isAtLeast(4, 21)) {
            return missing(CapiVersion.V1BETA2, name);
        }
        return latestAgentProvider ? missing(CapiVersion.V1BETA2, "The Agent provider") : Optional.empty();
    }

    private Optional<Problem> missing(CapiVersion needed, String user) {
        return served.contains(needed)
                ? Optional.empty()
                : Optional.of(new Problem(
                        Reasons.CRD_NOT_INSTALLED,
                        "%s needs %s/%s, which the management cluster does not serve, or serves without a conversion webhook. Run ./install-crds cluster-api. If the management cluster has a Cluster API of its own, use a release from 1.11 to 1.15, which serve both versions (see docs/guides/workers/cluster-api.md)."
                                .formatted(user, GROUP, needed)));
    }

    /** The CRDs move to v1beta2 one after the other, and meanwhile no kind may drop out of sight. */
    private static boolean everyKindHasMoved(ApiDiscovery discovery) {
        return IntStream.range(0, CapiVersion.V1BETA2.kinds().size()).allMatch(index -> {
            var earlier = CapiVersion.V1BETA1.kinds().get(index);
            var later = CapiVersion.V1BETA2.kinds().get(index);
            return !discovery.serves(earlier) || (discovery.serves(later) && discovery.stores(later));
        });
    }

    /** The versions' fields differ, so if two are served with no conversion webhook, only the stored one counts. */
    private static List<CapiVersion> usable(ApiDiscovery discovery) {
        List<CapiVersion> served = Stream.of(CapiVersion.values())
                .filter(version -> discovery.serves(version.cluster()))
                .toList();
        return served.stream()
                .filter(version -> served.size() == 1 || discovery.storesWhole(version.cluster()))
                .toList();
    }
}
