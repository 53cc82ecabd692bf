package io.hostplane.hostedcluster.flavour.openshift.release;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.ImageContentSource;
import io.hostplane.common.tenant.AllowedRepositories;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks every image that an OpenShift cluster's owner chooses against the allow-list. An allowed release's own images are trusted. */
final class TenantImages {
    private static final String HYPERSHIFT = Metadata.GROUP + "/";

    private record Choice(String image, String origin) {}

    private TenantImages() {}

    static void requireAllowed(HostedCluster cluster, AllowedRepositories allowed) {
        allowed.require(cluster.getSpec().release().image(), "spec.release.image");
        allowed.require(ReleaseRules.image(cluster), ReleaseRules.field(cluster));
        besideTheRelease(cluster, cluster.getSpec().imageContentSources())
                .forEach(choice -> allowed.require(choice.image(), choice.origin()));
    }

    /** The owner's choices that have reached the control plane, and so were allowed at the time. */
    static Stream<String> passedOnTo(HostedControlPlane controlPlane) {
        HostedControlPlaneSpec spec = controlPlane.getSpec();
        return Stream.of(
                        Stream.of(spec.releaseImage()),
                        Stream.ofNullable(spec.controlPlaneReleaseImage()),
                        besideTheRelease(controlPlane, spec.imageContentSources())
                                .map(Choice::image))
                .flatMap(images -> images)
                .map(String::strip);
    }

    private static Stream<Choice> besideTheRelease(HasMetadata resource, @Nullable List<ImageContentSource> sources) {
        Stream<Choice> mirrors = requireNonNullElse(sources, List.<ImageContentSource>of()).stream()
                .flatMap(source -> requireNonNullElse(source.mirrors(), List.<String>of()).stream())
                .map(mirror -> new Choice(mirror + "/", "spec.imageContentSources"));
        Stream<Choice> annotated = resource.getMetadata().getAnnotations().entrySet().stream()
                .filter(annotation -> annotation.getKey().startsWith(HYPERSHIFT))
                .flatMap(annotation -> imagesIn(annotation.getKey(), annotation.getValue())
                        .map(image -> new Choice(image, "the annotation " + annotation.getKey())));
        return Stream.concat(mirrors, annotated);
    }

    private static Stream<String> imagesIn(String annotation, String value) {
        if (annotation.endsWith("-overrides")) {
            return Stream.of(value.split(",", -1)).map(pair -> pair.substring(pair.indexOf('=') + 1));
        }
        return annotation.endsWith("-image") && !value.isBlank() ? Stream.of(value) : Stream.empty();
    }
}
