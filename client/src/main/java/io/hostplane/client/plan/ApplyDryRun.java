package io.hostplane.client.plan;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.FieldValidateable;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.hostplane.api.Metadata;
import io.hostplane.api.plan.Change;
import io.hostplane.api.value.MergePatches;
import io.hostplane.client.ClientException;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.text.Redaction;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Optional;

/**
 * The result that kubectl apply would have for one manifest, from a server-side dry run.
 *
 * @param before a missing node if the object does not exist yet
 */
record ApplyDryRun(JsonNode before, JsonNode after) {

    static ApplyDryRun of(Management management, ManifestFile manifest, Class<? extends HasMetadata> kind) {
        ObjectNode wanted = manifest.object().deepCopy();
        ObjectNode metadata = wanted.withObject("/metadata");
        metadata.putIfAbsent("namespace", TextNode.valueOf(management.namespace()));
        Management.Name name = management.name(new Unstructured(wanted).key());
        var resources = management
                .client()
                .genericKubernetesResources(ResourceDefinitionContext.fromResourceType(kind))
                .inNamespace(name.namespace());
        try {
            if (!wanted.get("apiVersion").asText().equals(HasMetadata.getApiVersion(kind))) {
                throw new ClientException(
                        "%s: apiVersion must be %s.".formatted(manifest.place(), HasMetadata.getApiVersion(kind)));
            }
            GenericKubernetesResource live = resources.withName(name.name()).get();
            if (live == null) {
                GenericKubernetesResource made = resources
                        .resource(Management.JSON.convertValue(wanted, GenericKubernetesResource.class))
                        .dryRun()
                        .fieldValidation(FieldValidateable.Validation.STRICT)
                        .create();
                return new ApplyDryRun(MissingNode.getInstance(), Management.JSON.valueToTree(made));
            }
            Optional<String> lastApplied = Metadata.annotation(live, Metadata.LAST_APPLIED);
            boolean serverSide = live.getMetadata().getManagedFields().stream()
                    .anyMatch(entry -> "kubectl".equals(entry.getManager()) && "Apply".equals(entry.getOperation()));
            metadata.remove("managedFields");
            PatchContext.Builder patch =
                    new PatchContext.Builder().withDryRun(List.of("All")).withFieldValidation("Strict");
            GenericKubernetesResource changed = serverSide
                    ? resources
                            .withName(name.name())
                            .patch(
                                    patch.withPatchType(PatchType.SERVER_SIDE_APPLY)
                                            .withFieldManager("kubectl")
                                            .withForce(true)
                                            .build(),
                                    wanted.toString())
                    : resources
                            .withName(name.name())
                            .patch(
                                    patch.withPatchType(PatchType.JSON_MERGE).build(),
                                    MergePatches.replacing(applied(lastApplied.orElse("{}"), wanted), wanted)
                                            .toString());
            return new ApplyDryRun(Management.JSON.valueToTree(live), Management.JSON.valueToTree(changed));
        } catch (KubernetesClientException e) {
            if (e.getStatus() == null) {
                throw e;
            }
            throw new ClientException(
                    "%s: %s %s would be refused: %s"
                            .formatted(
                                    manifest.place(),
                                    manifest.kind(),
                                    name,
                                    kind == Secret.class
                                                    && e.getCode() != HttpURLConnection.HTTP_FORBIDDEN
                                                    && e.getCode() != HttpURLConnection.HTTP_NOT_FOUND
                                            ? "the server's words could quote its values. 'kubectl apply --dry-run=server' shows them."
                                            : Redaction.redact(e.getStatus().getMessage())),
                    e);
        }
    }

    Optional<Change> change() {
        return Optional.of(Change.between(before, after, false))
                .filter(change -> change.action() == Change.Action.CREATE
                        || !change.differences().isEmpty());
    }

    /**
     * Parses the last applied manifest. The live object always has kubectl's own annotation, so the patch must remove the others one by
     * one.
     */
    private static JsonNode applied(String text, ObjectNode wanted) {
        wanted.withObject("/metadata/annotations");
        try {
            return Management.JSON.readTree(text);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }
}
