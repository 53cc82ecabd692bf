package io.hostplane.ignitionconfig;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** Turns OpenShift's MachineConfig into Ignition, as far as that needs no machine-config operator. */
final class MachineConfig {
    private static final String API_VERSION = "machineconfiguration.openshift.io/v1";

    private MachineConfig() {}

    static ObjectNode toIgnition(JsonNode document, ConfigPath place) {
        place.field("kind")
                .require(
                        document.path("kind").asText().equals("MachineConfig"),
                        "must be MachineConfig for a Kubernetes cluster. Set the kubelet's options by a file in /etc/kubernetes/kubelet.conf.d");
        place.field("apiVersion")
                .require(document.path("apiVersion").asText().equals(API_VERSION), "must be " + API_VERSION);
        JsonNode spec = document.path("spec");
        ConfigPath inSpec = place.field("spec");
        inSpec.require(spec.isObject(), "must be an object");
        spec.properties()
                .forEach(
                        field -> inSpec.field(field.getKey())
                                .require(
                                        List.of("config", "kernelArguments").contains(field.getKey())
                                                || isDefault(field.getValue()),
                                        "has no effect without OpenShift, where only config and kernelArguments do. Remove it"));

        ObjectNode config = spec.path("config").isMissingNode()
                ? IgnitionConfigs.empty()
                : IgnitionConfigs.normal(spec.path("config"), inSpec.field("config"));
        for (JsonNode file : config.at("/storage/files")) {
            // A MachineConfig's files replace those of the system.
            if (file.path("contents").has("source") && !file.has("overwrite")) {
                ((ObjectNode) file).put("overwrite", true);
            }
        }
        ObjectNode arguments = IgnitionConfigs.empty();
        if (spec.has("kernelArguments")) {
            ConfigPath inArguments = inSpec.field("kernelArguments");
            JsonNode given = new Shape.Appended(ScalarShapes.TEXT).read(spec.path("kernelArguments"), inArguments);
            KernelArguments.distinct(given.valueStream(), inArguments)
                    .forEach(arguments.withArray("/kernelArguments/shouldExist")::add);
        }
        return IgnitionConfigs.merge(config, arguments);
    }

    /** What {@code oc get} prints for a field that was never set. */
    private static boolean isDefault(JsonNode value) {
        return value.isContainerNode()
                ? value.isEmpty()
                : List.of("", "false", "default").contains(value.asText());
    }
}
