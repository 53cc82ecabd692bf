package io.hostplane.hostedcluster.addon.telemetry;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.apply.MergePatch;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A ConfigMap that configures OpenShift's monitoring. The administrator owns it, so it is edited and never replaced. */
record MonitoringConfig(String namespace, String name, Optional<ConfigMap> stored) {
    private static final String ENTRY = "config.yaml";
    private static final ObjectMapper YAML = new YAMLMapper();

    /** Writes only if the parsed configuration changes. */
    void edit(KubernetesClient client, Consumer<ObjectNode> change) {
        ObjectNode before = stored.map(found -> RemoteWrite.read(found, ENTRY)).orElseGet(YAML::createObjectNode);
        ObjectNode after = before.deepCopy();
        change.accept(after);
        if (after.equals(before)) {
            return;
        }
        Map<String, String> data = Map.of(ENTRY, yaml(after));
        stored.ifPresentOrElse(
                found -> MergePatch.sendIfUnchanged(client, found, Map.of("data", data)),
                () -> client.resource(new ConfigMapBuilder()
                                .withNewMetadata()
                                .withNamespace(namespace)
                                .withName(name)
                                .endMetadata()
                                .withData(data)
                                .build())
                        .create());
    }

    private static String yaml(JsonNode settings) {
        try {
            return YAML.writeValueAsString(settings);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
