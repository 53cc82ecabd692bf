package io.hostplane.common.tenant;

import io.hostplane.common.Checks;
import io.hostplane.common.status.Problem;
import java.util.List;
import java.util.function.Predicate;

/**
 * The registries, or paths in them, that a tenant's images may come from. An empty list means {@link #DEFAULT}.
 *
 * @param running whether the cluster runs an image already, and so may keep it. It is asked only about unlisted
 *     images.
 */
public record AllowedRepositories(List<String> prefixes, Predicate<String> running) {
    public static final String DEFAULT = "registry.k8s.io";
    public static final String ANY = "any";

    public AllowedRepositories {
        prefixes = prefixes.isEmpty()
                ? List.of(DEFAULT)
                : prefixes.stream()
                        .map(prefix -> prefix.strip().replaceFirst("/+$", ""))
                        .toList();
    }

    public AllowedRepositories(List<String> prefixes) {
        this(prefixes, image -> false);
    }

    /** Throws {@link IllegalArgumentException} for an entry that could match no image. */
    public static AllowedRepositories ofProperty(List<String> entries, String property) {
        AllowedRepositories allowed = new AllowedRepositories(entries);
        Checks.require(
                allowed.prefixes.stream()
                        .allMatch(entry -> entry.matches("[-\\w.:/\\[\\]]+") && !entry.contains("://")),
                "Each of %s must be a registry or a path in one, such as registry.example/kubernetes, with no wildcard. Write any to allow all."
                        .formatted(property));
        return allowed;
    }

    /** Returns the image, or throws a {@link Problem} that names where it came from. */
    public String require(String image, String origin) {
        String repository = image.strip().replaceFirst("@.*", "").replaceFirst(":[^/]*$", "");
        if (prefixes.stream()
                        .noneMatch(
                                prefix -> prefix.equalsIgnoreCase(ANY) || (repository + "/").startsWith(prefix + "/"))
                && !running.test(image.strip())) {
            throw Problem.invalid(
                    "The image %s, which follows from %s, is not allowed on this management cluster. Use one from: %s. An administrator can allow more with the chart's allowedRepositories."
                            .formatted(image, origin, String.join(", ", prefixes)));
        }
        return image;
    }
}
