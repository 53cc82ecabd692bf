package io.hostplane.hostedcluster.nodepool.machine;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.hostedcluster.resource.ExternalResource;
import java.util.Optional;

/** Reads the status of a Cluster API object, in either version. */
final class CapiStatus {
    private CapiStatus() {}

    static Optional<JsonNode> condition(ExternalResource object, String type) {
        return reported(object)
                .path("conditions")
                .valueStream()
                .filter(it -> it.path("type").asText().equals(type))
                .findFirst();
    }

    static boolean holds(ExternalResource object, String type) {
        return condition(object, type)
                .filter(it -> it.path("status").asText().equals("True"))
                .isPresent();
    }

    /** Whether a group has enough machines: {@code Ready} in v1beta1, and {@code Available} in v1beta2. */
    static Optional<JsonNode> summary(ExternalResource group) {
        return condition(group, "Ready").or(() -> condition(group, "Available"));
    }

    static int available(ExternalResource group) {
        return reported(group).path("availableReplicas").asInt();
    }

    /** Whether all of a MachineDeployment's machines are of its present template, and available. */
    static boolean isRolledOut(ExternalResource deployment) {
        int wanted = deployment.spec().path("replicas").asInt();
        JsonNode status = deployment.status();
        JsonNode counts = reported(deployment);
        return status.path("observedGeneration").asLong()
                        >= deployment.getMetadata().getGeneration()
                && status.path("replicas").asInt() == wanted
                && available(deployment) == wanted
                && counts.path("upToDateReplicas")
                                .asInt(counts.path("updatedReplicas").asInt())
                        == wanted
                && status.at("/v1beta2/upToDateReplicas").asInt(wanted) == wanted;
    }

    /** An old Cluster API manager writes only v1beta1's conditions and counts, which v1beta2 shows under {@code deprecated}. */
    private static JsonNode reported(ExternalResource object) {
        JsonNode earlier = object.status().at("/deprecated/v1beta1");
        return object.status().has("conditions") || earlier.isMissingNode() ? object.status() : earlier;
    }
}
