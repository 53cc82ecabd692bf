package io.hostplane.support.registry;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An image's name, with what Docker's short forms leave out filled in.
 *
 * @param reference the digest if the name has one, or else the tag
 */
record ImageName(String registry, String repository, String reference) {
    private static final String DOCKER_HUB = "docker.io";
    private static final int MAX_LENGTH = 512;
    private static final String LABEL = "[a-zA-Z0-9](?:[a-zA-Z0-9-]*[a-zA-Z0-9])?";
    private static final String HOST = "(?:" + LABEL + "(?:\\." + LABEL + ")*|\\[[0-9a-fA-F:]+])(?::[0-9]{1,5})?";
    private static final String SEGMENT = "[a-z0-9]++(?:(?:[._]|__|-++)[a-z0-9]++)*";
    private static final String PATH = SEGMENT + "(?:/" + SEGMENT + ")*";
    private static final Pattern PREFIX = Pattern.compile(HOST + "(?:/" + PATH + ")?");
    private static final Pattern NAME = Pattern.compile(
            "(?:(?=[^/]*[.:]|localhost/)(?<host>%s)/)?(?<path>%s)(?::(?<tag>\\w[\\w.-]{0,127}))?(?:@(?<digest>%s))?"
                    .formatted(HOST, PATH, Digest.SYNTAX));

    static ImageName parse(String text) {
        Matcher name = NAME.matcher(text);
        if (text.length() > MAX_LENGTH
                || !name.matches()
                || !isAddress(requireNonNullElse(name.group("host"), DOCKER_HUB))) {
            // The text before an @ may be a password.
            String shown =
                    text.substring(0, Math.min(text.length(), MAX_LENGTH)).replaceFirst("^.*@(?!sha\\d+:)", "...@");
            throw new Problem(
                    Reasons.INVALID_IMAGE,
                    "\"%s\" is not an image's name. Write registry/repository:tag or registry/repository@sha256:digest."
                            .formatted(shown));
        }
        String registry = canonicalRegistry(requireNonNullElse(name.group("host"), DOCKER_HUB));
        String path = name.group("path");
        return new ImageName(
                registry,
                registry.equals(DOCKER_HUB) && !path.contains("/") ? "library/" + path : path,
                requireNonNullElse(name.group("digest"), requireNonNullElse(name.group("tag"), "latest")));
    }

    /** Whether the text is a registry, or a repository in one. */
    static boolean isPrefix(String text) {
        return text.length() <= MAX_LENGTH && PREFIX.matcher(text).matches();
    }

    static String canonicalRegistry(String host) {
        return host.toLowerCase(Locale.ROOT).replaceFirst("^(index|registry-1)\\.docker\\.io$", DOCKER_HUB);
    }

    private static boolean isAddress(String host) {
        try {
            return Https.isUsable(new URI("https://" + host));
        } catch (URISyntaxException e) {
            return false;
        }
    }

    Optional<Digest> digest() {
        return reference.contains(":") ? Optional.of(new Digest(reference)) : Optional.empty();
    }

    /** The same repository, at this digest. */
    ImageName at(Digest digest) {
        return new ImageName(registry, repository, digest.text());
    }

    URI url(String collection, String item) {
        String host = registry.equals(DOCKER_HUB) ? "registry-1.docker.io" : registry;
        return URI.create("https://%s/v2/%s/%s/%s".formatted(host, repository, collection, item));
    }

    @Override
    public String toString() {
        return registry + "/" + repository + (digest().isPresent() ? "@" : ":") + reference;
    }
}
