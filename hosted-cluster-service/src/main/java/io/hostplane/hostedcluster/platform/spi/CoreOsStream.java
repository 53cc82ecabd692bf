package io.hostplane.hostedcluster.platform.spi;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.support.registry.BootImages;
import java.util.Map;

/** The boot images that a release lists for one architecture. */
public final class CoreOsStream {
    /** The operating system of OpenShift pools, where a release offers several. */
    public static final String NAME = "rhel-9";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Map<String, String> ARCHITECTURES = Map.of("amd64", "x86_64", "arm64", "aarch64");

    private final JsonNode images;
    private final String architecture;
    private final String field;

    private CoreOsStream(JsonNode images, String architecture, String field) {
        this.images = images;
        this.architecture = architecture;
        this.field = field;
    }

    /** Takes the pool's field that can name an image in place of the release's. */
    public static CoreOsStream of(PoolInput input, String architecture, String field) {
        BootImages listed = input.release()
                .orElseThrow(() -> new Problem(
                        Reasons.VALIDATION_FAILED,
                        "%s is missing, and a Kubernetes release has no boot image. Name an image of Flatcar or Fedora CoreOS there."
                                .formatted(field)))
                .bootImages();
        String stream = listed.namedStreams().isEmpty()
                ? listed.defaultStream().orElse("{}")
                : listed.namedStreams().getOrDefault(NAME, "{}");
        try {
            return new CoreOsStream(
                    JSON.readTree(stream)
                            .path("architectures")
                            .path(ARCHITECTURES.getOrDefault(architecture, architecture)),
                    architecture,
                    field);
        } catch (JsonProcessingException e) {
            throw new Problem(
                    Reasons.VALIDATION_FAILED,
                    "The list of boot images in spec.release.image is not JSON. Use another release, or set %s."
                            .formatted(field));
        }
    }

    /** The text at a path. Throws a {@link Problem} that says what was looked for if there is none. */
    public String require(String what, String... path) {
        JsonNode found = images;
        for (String step : path) {
            found = found.path(step);
        }
        if (!found.isTextual() || found.asText().isEmpty()) {
            throw new Problem(
                    Reasons.VALIDATION_FAILED,
                    "spec.release.image lists no %s for %s. Use another release, or set %s."
                            .formatted(what, architecture, field));
        }
        return found.asText();
    }
}
