package io.hostplane.support.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A {@code .dockerconfigjson}. No message quotes any of it. */
final class PullSecret {
    private final Map<String, JsonNode> entries = new HashMap<>();

    private PullSecret(JsonNode auths) {
        auths.properties().forEach(entry -> entries.putIfAbsent(scope(entry.getKey()), entry.getValue()));
    }

    static PullSecret parse(String text) {
        JsonNode config;
        try {
            config = RegistryJson.JSON.readTree(text);
        } catch (IOException e) {
            throw malformed("is not JSON");
        }
        if (!config.isObject() || !(config.isEmpty() || config.path("auths").isObject())) {
            throw malformed("has no object \"auths\"");
        }
        return new PullSecret(config.path("auths"));
    }

    /** The login from the most specific entry: the repository's, a parent's, the registry's, or a wildcard's. */
    Optional<BasicAuth> loginFor(ImageName image) {
        List<String> scopes = new ArrayList<>();
        String path = image.registry() + "/" + image.repository();
        for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            scopes.add(path.substring(0, end));
        }
        scopes.add(image.registry().replaceFirst("^[^.]+\\.", "*."));
        return scopes.stream().filter(entries::containsKey).findFirst().flatMap(this::login);
    }

    private Optional<BasicAuth> login(String scope) {
        JsonNode entry = requireNonNull(entries.get(scope));
        if (!entry.isObject()) {
            throw malformed("has an entry for " + scope + " that is no object");
        }
        String auth = entry.path("auth").asText("");
        if (!auth.isEmpty()) {
            return Optional.of(BasicAuth.of(decode(auth)
                    .orElseThrow(
                            () -> malformed("has an \"auth\" for " + scope + " that is not user:password in base64"))));
        }
        String user = entry.path("username").asText("");
        return user.isEmpty()
                ? Optional.empty()
                : Optional.of(BasicAuth.of((user + ":" + entry.path("password").asText("")).getBytes(UTF_8)));
    }

    private static Optional<byte[]> decode(String auth) {
        try {
            return Optional.of(Base64.getDecoder().decode(auth.replaceAll("\\s", "")))
                    .filter(bytes -> new String(bytes, UTF_8).contains(":"));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** Older clients wrote URLs, such as {@code https://index.docker.io/v1/}. */
    private static String scope(String key) {
        String[] parts = key.replaceFirst("^https?://", "")
                .replaceFirst("/(v[12]/?)?$", "")
                .split("/", 2);
        return ImageName.canonicalRegistry(parts[0]) + (parts.length > 1 ? "/" + parts[1] : "");
    }

    private static Problem malformed(String fault) {
        return new Problem(
                Reasons.INVALID_IMAGE,
                "The .dockerconfigjson of the Secret that spec.pullSecret names " + fault
                        + ". Replace it with one that `kubectl create secret docker-registry` or `podman login` wrote.");
    }
}
