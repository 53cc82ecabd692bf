package io.hostplane.client.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.hostplane.api.Metadata;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.Unstructured;

/** Creates objects as kubectl apply does, so that a later apply of their manifests can also remove fields. */
final class Manifests {
    /** This annotation names the cluster for which a pull secret or a ConfigMap was created, and with which it is deleted. */
    static final String MADE_FOR = "hostplane.io/made-for";

    private Manifests() {}

    static ObjectNode object(Class<? extends HasMetadata> kind, Management.Name name) {
        ObjectNode object = Management.JSON
                .createObjectNode()
                .put("apiVersion", HasMetadata.getApiVersion(kind))
                .put("kind", HasMetadata.getKind(kind));
        object.putObject("metadata").put("name", name.name()).put("namespace", name.namespace());
        return object;
    }

    static void send(Management management, Class<? extends HasMetadata> kind, ObjectNode manifest, boolean dryRun) {
        ObjectNode marked = manifest.deepCopy();
        if (kind != Secret.class) {
            marked.withObject("/metadata/annotations").put(Metadata.LAST_APPLIED, manifest.toString());
        }
        management
                .client()
                .genericKubernetesResources(ResourceDefinitionContext.fromResourceType(kind))
                .inNamespace(new Unstructured(manifest).namespace())
                .resource(Management.JSON.convertValue(marked, GenericKubernetesResource.class))
                .dryRun(dryRun)
                .create();
    }

    /** Returns the image of a release. A bare version stands for the Kubernetes project's own image. */
    static String image(String release) {
        return KubernetesVersion.parse(release.strip())
                .map(version -> "registry.k8s.io/kube-apiserver:" + version)
                .orElse(release.strip());
    }
}
