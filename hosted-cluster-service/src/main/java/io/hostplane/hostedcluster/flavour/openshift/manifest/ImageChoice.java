package io.hostplane.hostedcluster.flavour.openshift.manifest;

import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.resource.HyperShiftAnnotations;
import io.hostplane.support.registry.ReleaseImage;
import java.util.Optional;

/**
 * Where a workload's image comes from: the first of these that has one.
 *
 * @param annotation the HostedCluster's annotation, without HyperShift's prefix
 * @param component the name of a component of the release
 */
public record ImageChoice(String annotation, String component, Optional<String> fallback) {
    public ImageChoice(String annotation, String component) {
        this(annotation, component, Optional.empty());
    }

    public Optional<String> find(HostedCluster cluster, ReleaseImage release) {
        return HyperShiftAnnotations.value(cluster, annotation)
                .or(() -> Optional.ofNullable(release.components().get(component)))
                .or(() -> fallback);
    }

    public String require(HostedCluster cluster, ReleaseImage release) {
        return find(cluster, release)
                .orElseThrow(() -> Problem.invalid(
                        "Release %s has no component %s. Use a release that has, or name an image in the annotation %s/%s."
                                .formatted(release.version(), component, Metadata.GROUP, annotation)));
    }
}
