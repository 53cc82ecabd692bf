package io.hostplane.hostedcluster.flavour.openshift.pool;

import static com.fasterxml.jackson.databind.node.JsonNodeType.ARRAY;
import static com.fasterxml.jackson.databind.node.JsonNodeType.BOOLEAN;
import static com.fasterxml.jackson.databind.node.JsonNodeType.NUMBER;
import static com.fasterxml.jackson.databind.node.JsonNodeType.OBJECT;
import static com.fasterxml.jackson.databind.node.JsonNodeType.STRING;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.common.status.Problem;
import java.util.List;
import java.util.Map;

/** Reads the manifests that OpenShift's machine-config operator renders, and targets them at its only MachineConfigPool. */
final class MachineConfigs {
    static final String ENTRY = "config";
    static final String KUBELET = "KubeletConfig";
    static final String RUNTIME = "ContainerRuntimeConfig";

    private static final String GROUP = "machineconfiguration.openshift.io";
    private static final String MACHINE = "MachineConfig";
    private static final String IMAGE_POLICY = "ClusterImagePolicy";
    private static final String SELECTOR = "machineConfigPoolSelector";
    private static final Map<String, String> VERSIONS = Map.ofEntries(
            Map.entry(MACHINE, GROUP + "/v1"),
            Map.entry(KUBELET, GROUP + "/v1"),
            Map.entry(RUNTIME, GROUP + "/v1"),
            Map.entry("ImageContentSourcePolicy", "operator.openshift.io/v1alpha1"),
            Map.entry("ImageDigestMirrorSet", "config.openshift.io/v1"),
            Map.entry(IMAGE_POLICY, "config.openshift.io/v1"));

    private static final Map<String, JsonNodeType> MACHINE_FIELDS = Map.ofEntries(
            Map.entry("config", OBJECT),
            Map.entry("kernelArguments", ARRAY),
            Map.entry("kernelType", STRING),
            Map.entry("extensions", ARRAY),
            Map.entry("fips", BOOLEAN),
            Map.entry("osImageURL", STRING),
            Map.entry("baseOSExtensionsContainerImage", STRING));
    private static final Map<String, JsonNodeType> KUBELET_FIELDS = Map.ofEntries(
            Map.entry("kubeletConfig", OBJECT),
            Map.entry("autoSizingReserved", BOOLEAN),
            Map.entry("logLevel", NUMBER),
            Map.entry("tlsSecurityProfile", OBJECT),
            Map.entry(SELECTOR, OBJECT));
    private static final Map<String, JsonNodeType> RUNTIME_FIELDS =
            Map.of("containerRuntimeConfig", OBJECT, SELECTOR, OBJECT);

    private MachineConfigs() {}

    /** Throws a {@link Problem} that names the ConfigMap, the document and the field. */
    static List<ConfigManifest> read(ConfigMap source) {
        List<ConfigManifest> manifests = ConfigManifest.read(source, ENTRY);
        manifests.forEach(MachineConfigs::adapt);
        return manifests;
    }

    /** Reads a ConfigMap that an operator has generated. It may be empty, and its fields are not checked. */
    static List<ConfigManifest> readGenerated(ConfigMap source) {
        List<ConfigManifest> manifests =
                source.getData().containsKey(ENTRY) ? ConfigManifest.read(source, ENTRY) : List.of();
        for (ConfigManifest manifest : manifests) {
            manifest.expectKind(VERSIONS);
            targetWorkers(manifest.tree());
        }
        return manifests;
    }

    static ObjectNode of(String name, JsonNode ignition) {
        ObjectNode manifest = JsonNodeFactory.instance
                .objectNode()
                .put("apiVersion", GROUP + "/v1")
                .put("kind", MACHINE);
        manifest.putObject("metadata").put("name", name);
        manifest.putObject("spec").set("config", ignition);
        targetWorkers(manifest);
        return manifest;
    }

    private static void adapt(ConfigManifest manifest) {
        ObjectNode tree = manifest.tree();
        if (manifest.kind().equals(IMAGE_POLICY)
                && tree.path("apiVersion").asText().equals("config.openshift.io/v1alpha1")) {
            tree.put("apiVersion", VERSIONS.get(IMAGE_POLICY));
        }
        manifest.expectKind(VERSIONS);
        switch (manifest.kind()) {
            case MACHINE -> {
                manifest.expectSpec(MACHINE_FIELDS);
                manifest.expectTexts("/spec/kernelArguments", ARRAY);
                manifest.expectTexts("/spec/extensions", ARRAY);
                if (!tree.at("/spec/config").isEmpty()) {
                    manifest.require("/spec/config/ignition/version", STRING);
                }
            }
            case KUBELET -> manifest.expectSpec(KUBELET_FIELDS);
            case RUNTIME -> manifest.expectSpec(RUNTIME_FIELDS);
            default -> manifest.require("/spec", OBJECT);
        }
        targetWorkers(tree);
    }

    private static void targetWorkers(ObjectNode tree) {
        String kind = tree.path("kind").asText();
        if (kind.equals(MACHINE)) {
            tree.withObject("/metadata/labels").put(GROUP + "/role", "worker");
        } else if (kind.equals(KUBELET) || kind.equals(RUNTIME)) {
            tree.withObject("/spec")
                    .putObject(SELECTOR)
                    .putObject("matchLabels")
                    .put(GROUP + "/mco-built-in", "");
        }
    }
}
