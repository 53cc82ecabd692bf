package io.hostplane.common.spec;

import io.hostplane.common.status.Problem;
import java.util.List;

/** The registries, or paths in them, that a tenant's images may come from. None allows all. */
public record AllowedRepositories(List<String> prefixes) {
    public AllowedRepositories {
        prefixes = prefixes.stream()
                .map(prefix -> prefix.strip().replaceFirst("/+$", ""))
                .toList();
    }

    /** Returns the image, or throws a {@link Problem} that names where it came from. */
    public String require(String image, String origin) {
        String repository = image.strip().replaceFirst("@.*", "").replaceFirst(":[^/]*$", "");
        if (!prefixes.isEmpty() && prefixes.stream().noneMatch(prefix -> (repository + "/").startsWith(prefix + "/"))) {
            throw Problem.invalid(
                    "The image %s, which follows from %s, is not allowed on this management cluster. Use one from: %s."
                            .formatted(image, origin, String.join(", ", prefixes)));
        }
        return image;
    }
}
