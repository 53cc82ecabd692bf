package io.hostplane.controlplane.spec;

import static java.util.Map.entry;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.controlplane.configuration.GuestConfiguration;
import io.hostplane.text.KubernetesJson;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the fields that a spec sets and that have no effect, so that a condition can name them. */
public final class IgnoredFields {
    private static final KubernetesSerialization JSON = KubernetesJson.SHARED;

    /** Fields that one of the services acts on in every runtime, or that merely identify the cluster. */
    private static final Set<String> APPLIED = Set.of(
            "releaseImage",
            "pullSecret",
            "platform.type",
            // Workers are made from these.
            "sshKey",
            "imageContentSources",
            "platform.aws.region",
            "platform.aws.resourceTags",
            "platform.aws.cloudProviderConfig.vpc",
            "platform.kubevirt.credentials",
            // The API requires the first, and hosted-cluster-service fills in the second.
            "platform.aws.rolesRef",
            "platform.kubevirt.generateID",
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
    private static final Map<String, String> NEUTRAL = Map.ofEntries(
            entry("controllerAvailabilityPolicy", "SingleReplica"),
            entry("infrastructureAvailabilityPolicy", "SingleReplica"),
            entry("olmCatalogPlacement", "management"),
            entry("networking.networkType", "Other"),
            entry("etcd.managed.storage.persistentVolume.size", "8Gi"),
            entry("autoscaling.scaling", "ScaleUpAndScaleDown"),
            entry("fips", "false"),
            entry("configuration.apiServer.encryption.type", "identity"),
            entry("configuration.authentication.type", "None"),
            entry("configuration.scheduler.mastersSchedulable", "false"),
            entry("platform.aws.endpointAccess", "Public"),
            entry("platform.aws.multiArch", "false"));

    private IgnoredFields() {}

    /**
     * Returns the sorted paths of the ignored fields, as the HostedCluster spells them. The second argument lists the fields
     * that the runtime applies.
     */
    public static List<String> of(HostedControlPlane controlPlane, Set<String> appliedByRuntime) {
        HostedControlPlaneSpec spec = controlPlane.getSpec();
        Set<String> applied = new HashSet<>(APPLIED);
        applied.addAll(appliedByRuntime);
        if (new GuestOptions(controlPlane)
                .value(GuestOptions.CORE_DNS)
                .filter("false"::equalsIgnoreCase)
                .isEmpty()) {
            applied.add("infrastructureAvailabilityPolicy");
        }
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
