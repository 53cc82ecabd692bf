package io.hostplane.support.spec;

import io.hostplane.api.value.KubernetesMinor;
import io.hostplane.api.value.KubernetesVersion;
import java.util.Optional;

/** A Kubernetes guest's release image. The other images are in the same repository path, so that one mirror serves all. */
public record KubernetesRelease(String image, KubernetesVersion version) {
    /** Throws a {@link Problem} if the tag is no version. */
    public static KubernetesRelease of(String image) {
        return new KubernetesRelease(image, Specs.version(image));
    }

    public KubernetesMinor minor() {
        return KubernetesMinor.of(version);
    }

    /** Empty if the image has no more than a name. */
    public Optional<String> repository() {
        return image.contains("/") ? Optional.of(image.substring(0, image.lastIndexOf('/'))) : Optional.empty();
    }

    public String beside(String other) {
        return repository().map(repository -> repository + "/" + other).orElse(other);
    }

    /** The image of {@code proxy-server} or {@code proxy-agent}. */
    public String konnectivity(String program) {
        return beside("kas-network-proxy/%s:%s".formatted(program, minor().konnectivity()));
    }
}
