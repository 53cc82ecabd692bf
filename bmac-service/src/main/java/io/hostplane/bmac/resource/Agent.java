package io.hostplane.bmac.resource;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import io.hostplane.common.remote.Json;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Optional;
import java.util.Set;

/** A machine that has booted the discovery image, as assisted-service knows it. */
@Group("agent-install.openshift.io")
@Version("v1beta1")
@Plural("agents")
public final class Agent extends ExternalResource {
    /** In these stages the host runs from its own disk, or never will. */
    private static final Set<String> LATE_STAGES = Set.of("Rebooting", "Joined", "Done", "Failed");

    private static final Set<String> BEGUN =
            Set.of("InstallationInProgress", "InstallationCompleted", "InstallationFailed");
    private static final Set<String> JOINING = Set.of(
            "installing", "installing-in-progress", "installing-pending-user-action", "added-to-existing-cluster");

    private record Status(
            AgentInventory inventory, String role, String state, String stage, boolean begun, boolean unbinding) {
        static Status of(JsonNode status) {
            return new Status(
                    AgentInventory.of(status.path("inventory")),
                    status.path("role").asText(""),
                    status.at("/debugInfo/state").asText(""),
                    status.at("/progress/currentStage").asText(""),
                    BEGUN.contains(condition(status, "Installed").path("reason").asText()),
                    condition(status, "Bound").path("reason").asText().equals("UnbindingPendingUserAction"));
        }
    }

    private Status status = Status.of(MissingNode.getInstance());
    private boolean labelledByOriginal;

    @Override
    public void setMetadata(ObjectMeta metadata) {
        labelledByOriginal = metadata.getManagedFields().stream()
                .filter(entry ->
                        MetadataKeys.ORIGINAL_MANAGER.equals(entry.getManager()) && entry.getFieldsV1() != null)
                .anyMatch(entry -> Json.tree(entry.getFieldsV1())
                        .at("/f:metadata/f:labels")
                        .has("f:" + MetadataKeys.HOST));
        // The other annotations are dropped. Two of them repeat the inventory and the validations, and make up half of
        // an Agent.
        metadata.getAnnotations().keySet().retainAll(Set.of(MetadataKeys.SKIP_SPOKE_CLEANUP));
        super.setMetadata(metadata);
    }

    @JsonSetter("status")
    void readStatus(JsonNode tree) {
        status = Status.of(tree);
    }

    public AgentInventory inventory() {
        return status.inventory();
    }

    public boolean approved() {
        return spec().path("approved").asBoolean();
    }

    /** The role that it is installed in, which assisted-service may have chosen. */
    public String role() {
        return status.role();
    }

    /** The Agent's hostname, which is also its node's name. */
    public String hostname() {
        return text(spec().path("hostname")).orElse(inventory().hostname());
    }

    /** The ClusterDeployment that it is bound to. */
    public Optional<ResourceID> cluster() {
        JsonNode reference = spec().path("clusterDeploymentName");
        return text(reference.path("name"))
                .map(name ->
                        new ResourceID(name, text(reference.path("namespace")).orElse(namespace())));
    }

    /** Whether it has left its cluster, and waits to be booted from the discovery image. */
    public boolean unbinding() {
        return status.unbinding();
    }

    /** Whether the installation has begun, counting from its preparation, whatever its outcome. */
    public boolean installationBegun() {
        return !unbinding()
                && (status.begun()
                        || joining()
                        || !status.stage().isEmpty()
                        || status.state().startsWith("preparing-")
                        || status.state().equals("installed"));
    }

    /** Whether the Agent is waiting to be installed. That includes one that assisted-service has reclaimed from its cluster. */
    public boolean awaitsInstallation() {
        return !status.state().isEmpty() && !installationBegun();
    }

    /** Whether it is being installed, or has been added to a running cluster. */
    public boolean joining() {
        return JOINING.contains(status.state());
    }

    public boolean doneWithDiscoveryImage() {
        return LATE_STAGES.contains(status.stage());
    }

    /** Whether assisted-service set the label that names its host. */
    public boolean labelledByOriginal() {
        return labelledByOriginal;
    }

    @Override
    Object statusRead() {
        return status;
    }
}
