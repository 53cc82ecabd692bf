package io.hostplane.pki;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.UncheckedIOException;
import java.util.Base64;

/**
 * Writes kubeconfigs for one cluster, with all data inline. The same input gives the same bytes.
 *
 * @param name names the cluster and the context
 */
public record Kubeconfig(String name, String server, String authorityPem) {
    private static final YAMLMapper YAML = YAMLMapper.builder()
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
            .disable(YAMLGenerator.Feature.SPLIT_LINES)
            .build();

    public String withCertificate(String user, Credential credential) {
        return write(
                user,
                YAML.createObjectNode()
                        .put("client-certificate-data", base64(credential.certificatePem()))
                        .put("client-key-data", base64(credential.keyPem())));
    }

    public String withToken(String user, String token) {
        return write(user, YAML.createObjectNode().put("token", token));
    }

    private String write(String user, ObjectNode credentials) {
        // The user's name includes the cluster's, so that the kubeconfigs of several clusters can be merged.
        String userName = user + "@" + name;
        ObjectNode config = YAML.createObjectNode().put("apiVersion", "v1").put("kind", "Config");
        config.putArray("clusters")
                .addObject()
                .put("name", name)
                .putObject("cluster")
                .put("server", server)
                .put("certificate-authority-data", base64(authorityPem));
        config.putArray("users").addObject().put("name", userName).set("user", credentials);
        config.putArray("contexts")
                .addObject()
                .put("name", name)
                .putObject("context")
                .put("cluster", name)
                .put("user", userName);
        config.put("current-context", name);
        try {
            return YAML.writeValueAsString(config);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
