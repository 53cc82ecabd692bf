package io.hostplane.controlplane.spec;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.text.KubernetesJson;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.controlplane.configuration.GuestConfiguration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the fields that a spec sets and that have no effect, so that a condition can name them. */
public final class IgnoredFields {
    private static final KubernetesSerialization JSON = KubernetesJson.SHARED;

    /** Fields that take effect in every runtime, or merely identify the cluster. */
    private static final Set<String> APPLIED = Set.of(
            "releaseImage",
            "pullSecret",
            "platform.type",
            // Machines are made from these.
            "platform.aws",
            "platform.kubevirt",
            "pausedUntil",
            "services",
            "infraID",
            "clusterID",
            "issuerURL",
            "serviceAccountSigningKey",
            "secretEncryption",
            "networking.clusterNetwork",
            "networking.serviceNetwork",
            "networking.machineNetwork",
            "networking.allocateNodeCIDRs",
            "etcd.managementType",
            "etcd.unmanaged",
            "etcd.managed.storage.restoreSnapshotURL",
            "etcd.managed.storage.type");

    /** Values that ask for nothing: defaults that the API fills in, and what we do anyway. */
    private static final Map<String, String> NEUTRAL = Map.of(
            "controllerAvailabilityPolicy",
            "SingleReplica",
            "infrastructureAvailabilityPolicy",
            "SingleReplica",
            "olmCatalogPlacement",
            "management",
            "networking.networkType",
            "Other",
            "etcd.managed.storage.persistentVolume.size",
            "8Gi",
            "autoscaling.scaling",
            "ScaleUpAndScaleDown",
            "fips",
            "false",
            "configuration.apiServer.encryption.type",
            "identity",
            "configuration.authentication.type",
            "None",
            "configuration.scheduler.mastersSchedulable",
            "false");

    private IgnoredFields() {}

    /** Their paths, as the HostedCluster spells them, in order. The runtime names the fields that it applies itself. */
    public static List<String> of(HostedControlPlaneSpec spec, Set<String> appliedByRuntime) {
        Set<String> applied = new HashSet<>(APPLIED);
        applied.addAll(appliedByRuntime);
        applied.addAll(GuestConfiguration.appliedFields(spec));
        return Stream.concat(
                        within("", JSON.convertValue(spec, JsonNode.class), applied),
                        GuestConfiguration.ignoredWithinLists(spec))
                .map(path -> "spec." + path.replace("controlPlaneReleaseImage", "controlPlaneRelease"))
                .sorted()
                .toList();
    }

    private static Stream<String> within(String prefix, JsonNode object, Set<String> applied) {
        return object.propertyStream().flatMap(field -> {
            String path = prefix + field.getKey();
            if (applied.contains(path)
                    || isBlank(field.getValue())
                    || field.getValue().asText().equalsIgnoreCase(NEUTRAL.get(path))) {
                return Stream.empty();
            }
            boolean partlyKnown = Stream.concat(applied.stream(), NEUTRAL.keySet().stream())
                    .anyMatch(known -> known.startsWith(path + "."));
            return partlyKnown ? within(path + ".", field.getValue(), applied) : Stream.of(path);
        });
    }

    private static boolean isBlank(JsonNode value) {
        return value.isContainerNode()
                ? value.valueStream().allMatch(IgnoredFields::isBlank)
                : value.asText("").isEmpty();
    }
}
