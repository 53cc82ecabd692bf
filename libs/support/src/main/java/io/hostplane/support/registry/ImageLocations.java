package io.hostplane.support.registry;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.ImageContentSource;
import io.hostplane.common.Checks;
import io.hostplane.common.release.ReleaseProperties;
import io.hostplane.common.settings.WrongSetting;
import io.hostplane.common.status.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Where an image is looked for, and in which order. */
final class ImageLocations {
    private record Rule(String source, String target) {
        static Rule parse(String pair, String property) {
            return read(pair)
                    .orElseThrow(() -> new WrongSetting(
                            "%s%s has \"%s\". Write pairs such as quay.io/openshift=registry.example.com/openshift."
                                    .formatted(ReleaseProperties.PREFIX, property, pair)));
        }

        static Optional<Rule> read(String pair) {
            String[] sides = pair.split("=", -1);
            return sides.length == 2 && ImageName.isPrefix(sides[0]) && ImageName.isPrefix(sides[1])
                    ? Optional.of(new Rule(sides[0], sides[1]))
                    : Optional.empty();
        }

        /** A colon after a bare host begins a port, and so another registry. */
        boolean covers(String image) {
            return image.equals(source)
                    || image.startsWith(source + "/")
                    || image.startsWith(source + "@")
                    || (source.contains("/") && image.startsWith(source + ":"));
        }

        String apply(String image) {
            return target + image.substring(source.length());
        }
    }

    private final List<Rule> overrides;
    private final List<Rule> mirrors;

    ImageLocations(List<String> overrides, List<String> mirrors) {
        this.overrides = overrides.stream()
                .map(pair -> Rule.parse(pair, "registry-overrides"))
                .toList();
        this.mirrors = mirrors.stream().map(pair -> Rule.parse(pair, "mirrors")).toList();
        Checks.require(
                overrides().size() == overrides.size(),
                ReleaseProperties.PREFIX + "registry-overrides names a source twice. For alternatives, use mirrors.");
    }

    SortedMap<String, String> overrides() {
        SortedMap<String, String> sorted = new TreeMap<>();
        overrides.forEach(rule -> sorted.put(rule.source(), rule.target()));
        return sorted;
    }

    /** The targets of the service's overrides and mirrors, and of the management cluster's mirrors. */
    Stream<String> targets(List<String> managementMirrors) {
        return Stream.of(
                        overrides.stream(),
                        mirrors.stream(),
                        managementMirrors.stream().flatMap(pair -> Rule.read(pair).stream()))
                .flatMap(rules -> rules)
                .map(Rule::target);
    }

    String overridden(String image) {
        return covering(image, overrides)
                .findFirst()
                .map(rule -> rule.apply(image))
                .orElse(image);
    }

    /** The cluster's mirrors, the service's, the management cluster's, and then the image itself. */
    List<String> of(String image, List<ImageContentSource> clusterMirrors, List<String> managementMirrors) {
        List<Rule> shared = managementMirrors.stream()
                .flatMap(pair -> Rule.read(pair).stream())
                .toList();
        List<Rule> own = clusterMirrors.stream()
                .flatMap(entry -> requireNonNullElse(entry.mirrors(), List.<String>of()).stream()
                        .map(mirror -> new Rule(entry.source(), mirror)))
                .toList();
        Stream<String> mirrored = Stream.of(
                        covering(image, own).map(ImageLocations::checked),
                        covering(image, mirrors),
                        covering(image, shared))
                .flatMap(rules -> rules)
                .map(rule -> rule.apply(image));
        return Stream.concat(mirrored, Stream.of(image)).toList();
    }

    /** The rules that match the image: the longest source first, and otherwise in the listed order. */
    private static Stream<Rule> covering(String image, List<Rule> rules) {
        return rules.stream()
                .filter(rule -> rule.covers(image))
                .sorted(Comparator.comparingInt(rule -> -rule.source().length()));
    }

    private static Rule checked(Rule rule) {
        if (!ImageName.isPrefix(rule.target())) {
            throw new Problem(
                    Reasons.INVALID_IMAGE,
                    "spec.imageContentSources has a malformed mirror of %s. Write registry/repository, with no scheme or tag."
                            .formatted(rule.source()));
        }
        return rule;
    }
}
