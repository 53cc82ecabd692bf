package io.hostplane.hostedcluster.flavour.openshift.pool;

import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.v1beta1.Capabilities;
import io.hostplane.common.spec.YamlDocuments;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.hypershift.go.GoHash;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The ConfigMaps by which a release's node tuning operator learns of a pool. */
final class NodeTuning {
    private static final String ENTRY = "tuning";
    private static final String TUNED = "Tuned";
    private static final String PROFILE = "PerformanceProfile";
    private static final Map<String, String> VERSIONS =
            Map.of(TUNED, "tuned.openshift.io/v1", PROFILE, "performance.openshift.io/v2");
    private static final String KUBELET_LABEL = Metadata.GROUP + "/kubeletconfig-config";
    private static final Map<String, String> MIRROR_LABELS = Map.of(
            MachineConfigs.KUBELET,
            KUBELET_LABEL,
            MachineConfigs.RUNTIME,
            Metadata.GROUP + "/containerruntimeconfig-config");

    /** The operator puts these ConfigMaps' names in labels. */
    private static final int MAX_NAME = 63;

    private final PoolInput input;

    NodeTuning(PoolInput input) {
        this.input = input;
    }

    static boolean isEnabled(PoolInput input) {
        return Optional.ofNullable(input.cluster().getSpec().capabilities())
                .map(Capabilities::disabled)
                .filter(disabled -> disabled.contains("NodeTuning"))
                .isEmpty();
    }

    /** Throws a {@link Problem} if this ConfigMap, in which the operator keeps a profile's status, reports a failure. */
    static void requireNotDegraded(ConfigMap status) {
        YamlDocuments.read(status.getData().getOrDefault("status", ""), Metadata.describe(status)).stream()
                .flatMap(document -> document.path("conditions").valueStream())
                .filter(condition -> condition.path("type").asText().equals("Degraded")
                        && condition.path("status").asText().equals("True"))
                .findFirst()
                .ifPresent(condition -> {
                    throw new Problem(
                            "PerformanceProfileDegraded",
                            "The node tuning operator cannot apply the PerformanceProfile of spec.tuningConfig (%s): %s"
                                    .formatted(
                                            condition.path("reason").asText(),
                                            condition.path("message").asText()));
                });
    }

    /**
     * Throws a {@link Problem} for what the operator would refuse or ignore.
     *
     * @param tuning the pool's {@code spec.tuningConfig}
     * @param config its {@code spec.config}
     * @param generated what the operator has made for the pool
     */
    List<ConfigMap> objects(List<ConfigMap> tuning, List<ConfigMap> config, List<ConfigMap> generated) {
        if (!isEnabled(input)) {
            if (!tuning.isEmpty()) {
                throw ConfigManifest.invalid(
                        "spec.tuningConfig has no effect, as the cluster's spec.capabilities disables NodeTuning. Remove it.");
            }
            return List.of();
        }
        List<ConfigMap> objects = new ArrayList<>(tuning(tuning));
        objects.addAll(mirrors(config, generated));
        if (!objects.isEmpty() && !BootNames.fitsALabel(input.name())) {
            throw ConfigManifest.invalid(
                    "Node tuning finds a pool by a label, which holds %d characters. Make a pool with a shorter name."
                            .formatted(MAX_NAME));
        }
        Set<String> names = new HashSet<>();
        for (ConfigMap object : objects) {
            if (!names.add(object.getMetadata().getName())) {
                throw ConfigManifest.invalid(
                        "spec.config and spec.tuningConfig would both yield %s. Rename the ConfigMap that its name starts with."
                                .formatted(Metadata.describe(object)));
            }
        }
        return objects;
    }

    private List<ConfigMap> tuning(List<ConfigMap> sources) {
        List<ObjectNode> tuned = new ArrayList<>();
        List<ConfigMap> objects = new ArrayList<>();
        for (ConfigMap source : sources) {
            for (ConfigManifest manifest : ConfigManifest.read(source, ENTRY)) {
                check(manifest);
                if (manifest.kind().equals(TUNED)) {
                    tuned.add(manifest.tree());
                } else if (objects.isEmpty()) {
                    objects.add(configMap(
                            nameFor(source),
                            Set.of(Metadata.GROUP + "/performanceprofile-config"),
                            Map.of(ENTRY, ConfigManifest.yaml(manifest.tree()))));
                } else {
                    throw ConfigManifest.invalid("A pool takes one PerformanceProfile, and %s is a second. Remove one."
                            .formatted(manifest.place()));
                }
            }
        }
        if (!tuned.isEmpty()) {
            objects.add(configMap(
                    "tuned-" + input.name(),
                    Set.of(Metadata.GROUP + "/tuned-config"),
                    Map.of(ENTRY, ConfigManifest.join(tuned.stream()))));
        }
        return objects;
    }

    private static void check(ConfigManifest manifest) {
        manifest.expectKind(VERSIONS);
        manifest.require("/metadata/name", JsonNodeType.STRING);
        if (manifest.kind().equals(TUNED)) {
            manifest.expectSpec(Map.of(
                    "profile",
                    JsonNodeType.ARRAY,
                    "recommend",
                    JsonNodeType.ARRAY,
                    "managementState",
                    JsonNodeType.STRING));
        } else {
            manifest.require("/spec/cpu/reserved", JsonNodeType.STRING);
            manifest.require("/spec/cpu/isolated", JsonNodeType.STRING);
        }
    }

    /** Copies the user's ConfigMaps, because the operators can read only the control plane's namespace. */
    private List<ConfigMap> mirrors(List<ConfigMap> sources, List<ConfigMap> generated) {
        List<String> kubelets = new ArrayList<>();
        generated.stream()
                .filter(made -> Metadata.label(made, KUBELET_LABEL).isPresent())
                .forEach(made -> kubelets.add("the PerformanceProfile's " + Metadata.describe(made)));
        List<ConfigMap> mirrors = new ArrayList<>();
        for (ConfigMap source : sources) {
            Set<String> labels = new TreeSet<>();
            for (ConfigManifest manifest : MachineConfigs.read(source)) {
                Optional.ofNullable(MIRROR_LABELS.get(manifest.kind())).ifPresent(labels::add);
                if (manifest.kind().equals(MachineConfigs.KUBELET)) {
                    kubelets.add(manifest.place());
                }
            }
            if (!labels.isEmpty()) {
                labels.add(Metadata.GROUP + "/mirrored-config");
                mirrors.add(configMap(nameFor(source), labels, source.getData()));
            }
        }
        if (kubelets.size() > 1) {
            throw ConfigManifest.invalid("A pool takes one KubeletConfig, and there is one in %s. Merge them."
                    .formatted(String.join(" and in ", kubelets)));
        }
        return mirrors;
    }

    private String nameFor(ConfigMap source) {
        return GoHash.name(source.getMetadata().getName(), input.name(), MAX_NAME);
    }

    private ConfigMap configMap(String name, Set<String> switches, Map<String, String> data) {
        ObjectMetaBuilder metadata = input.metadata(name).addToLabels(BootNames.NODE_POOL, input.name());
        switches.forEach(label -> metadata.addToLabels(label, "true"));
        return new ConfigMapBuilder()
                .withMetadata(metadata.build())
                .withData(data)
                .build();
    }
}
