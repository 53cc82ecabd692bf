package io.hostplane.common.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.common.spec.KubeconfigValidator;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.Credential;
import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Tls;
import io.hostplane.text.BoundedTrees;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;

/**
 * What a kubeconfig says about reaching its cluster. Keys and certificates are PEM.
 *
 * @param server has no final slash
 */
public record Access(
        String server,
        Optional<String> authority,
        Optional<String> certificate,
        Optional<String> key,
        Optional<String> token) {
    private static final YAMLMapper YAML = BoundedTrees.yaml().build();
    private static final int MAX_PORT = 65_535;
    private static final List<String> UNSUPPORTED =
            List.of("insecure-skip-tls-verify", "proxy-url", "tls-server-name", "username", "as");

    /** An OpenShift payload writes this host name, which resolves only in the control plane's own namespace. */
    private static final String SHORT_SERVICE_NAME = "^(https://kube-apiserver)(?=[:/]|$)";

    /** Throws a {@link Problem} for a kubeconfig that names a command or a file, or that cannot be used. */
    public static Access of(Secret secret, String entry) {
        String text = KubeconfigValidator.requireInline(secret, entry);
        Function<String, Problem> refusal = complaint -> Problem.invalid(
                "The kubeconfig in the entry '%s' of %s %s".formatted(entry, Metadata.describe(secret), complaint));
        try {
            JsonNode config = YAML.readTree(text);
            JsonNode context =
                    named(config, "context", config.path("current-context").asText(""));
            JsonNode cluster = named(config, "cluster", context.path("cluster").asText(""));
            JsonNode user = named(config, "user", context.path("user").asText(""));
            for (String field : UNSUPPORTED) {
                if (Stream.of(cluster, user)
                        .anyMatch(section -> text(section, field)
                                .filter(value -> !value.equals("false"))
                                .isPresent())) {
                    throw refusal.apply("has '%s', which Hostplane does not support. Remove it.".formatted(field));
                }
            }
            String server = text(cluster, "server")
                    .orElse("")
                    // Without the look-behind, each slash of a long run would begin a search of its own.
                    .replaceFirst("(?<!/)/++$", "")
                    .replaceFirst(
                            SHORT_SERVICE_NAME, "$1." + secret.getMetadata().getNamespace() + ".svc");
            if (!server.startsWith("https://") || !isAddress(URI.create(server))) {
                throw refusal.apply("has no https:// server in its current context. Name one.");
            }
            Optional<String> token = text(user, "token");
            // The HTTP client would refuse such a token, and quote it in its exception.
            if (!token.orElse("").matches("[ -~]*")) {
                throw refusal.apply("has a token that is not one line of ASCII. Correct it.");
            }
            return new Access(
                    server,
                    pem(cluster, "certificate-authority-data"),
                    pem(user, "client-certificate-data"),
                    pem(user, "client-key-data"),
                    token);
        } catch (JsonProcessingException | IllegalArgumentException e) {
            throw refusal.apply("has a malformed server, or data that is not base64. Correct it.");
        }
    }

    /** The same credentials, for another address of the server. */
    public Access at(String otherServer) {
        return new Access(otherServer, authority, certificate, key, token);
    }

    SSLContext tls() {
        try {
            return Tls.context(authority, certificate.map(pem -> Credential.read(pem, key.orElse(""))));
        } catch (InvalidPemException e) {
            throw Problem.invalid(
                    "The kubeconfig for %s has an unusable certificate or key: %s".formatted(server, e.getMessage()));
        }
    }

    @Override
    public String toString() {
        return server;
    }

    /** A query or a fragment would swallow the path that is added to it. */
    private static boolean isAddress(URI server) {
        return server.getHost() != null
                && server.getPort() <= MAX_PORT
                && server.getRawQuery() == null
                && server.getRawFragment() == null;
    }

    /** The entry of this name, or the first if no name is given. */
    private static JsonNode named(JsonNode config, String section, String name) {
        return config.path(section + "s")
                .valueStream()
                .filter(entry -> name.isEmpty() || entry.path("name").asText().equals(name))
                .findFirst()
                .orElse(MissingNode.getInstance())
                .path(section);
    }

    private static Optional<String> text(JsonNode section, String field) {
        return Optional.of(section.path(field).asText("").strip()).filter(text -> !text.isEmpty());
    }

    private static Optional<String> pem(JsonNode section, String field) {
        return text(section, field)
                .map(text -> new String(Base64.getMimeDecoder().decode(text), UTF_8));
    }
}
