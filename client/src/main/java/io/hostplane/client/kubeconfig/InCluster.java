package io.hostplane.client.kubeconfig;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/** Presents a pod's ServiceAccount as a kubeconfig. */
final class InCluster {
    private static final String NAME = "in-cluster";

    private InCluster() {}

    /** Returns empty outside a pod, and in a pod without a token. */
    static Optional<Entry> kubeconfig(Environment environment) {
        Path token = environment.serviceAccount().resolve("token");
        Optional<String> port = environment.variable("KUBERNETES_SERVICE_PORT");
        return environment
                .variable("KUBERNETES_SERVICE_HOST")
                .filter(unused -> port.isPresent() && Files.isRegularFile(token))
                .map(host ->
                        "https://%s:%s".formatted(host.contains(":") ? "[" + host + "]" : host, port.orElseThrow()))
                .map(server -> new Entry("the pod's ServiceAccount", token, fields(server, environment)));
    }

    private static JsonNode fields(String server, Environment environment) {
        ObjectNode config = JsonNodeFactory.instance.objectNode().put("current-context", NAME);
        add(config, "cluster").put("server", server).put("certificate-authority", "ca.crt");
        add(config, "user").put("tokenFile", "token");
        add(config, "context")
                .put("cluster", NAME)
                .put("user", NAME)
                .put(
                        "namespace",
                        environment
                                .variable("POD_NAMESPACE")
                                .or(() -> readIfPresent(
                                        environment.serviceAccount().resolve("namespace")))
                                .orElse("")
                                .strip());
        return config;
    }

    private static ObjectNode add(ObjectNode config, String kind) {
        return config.putArray(kind + "s").addObject().put("name", NAME).putObject(kind);
    }

    private static Optional<String> readIfPresent(Path file) {
        try {
            return Optional.of(Files.readString(file));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
