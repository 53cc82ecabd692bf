package io.hostplane.crdgenerator;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.fabric8.kubernetes.model.annotation.Categories;
import io.fabric8.kubernetes.model.annotation.ShortNames;
import io.hostplane.api.crd.Crds;
import io.hostplane.api.v1beta1.HostedControlPlane;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.stream.Stream;

/** Writes the CRDs of the model. fabric8's generator cannot constrain a list's items or say how lists merge. */
public final class CrdGenerator {
    private CrdGenerator() {}

    public static String yaml(Class<? extends HasMetadata> kind) {
        return new KubernetesSerialization().asYaml(crd(kind));
    }

    private static ObjectNode crd(Class<? extends HasMetadata> kind) {
        ObjectNode crd = JsonNodeFactory.instance
                .objectNode()
                .put("apiVersion", "apiextensions.k8s.io/v1")
                .put("kind", "CustomResourceDefinition");
        crd.putObject("metadata").put("name", HasMetadata.getFullResourceName(kind));
        if (kind == HostedControlPlane.class) {
            crd.withObject("/metadata/labels").put(Crds.CONTRACT_LABEL, HasMetadata.getVersion(kind));
        }
        ObjectNode spec = crd.putObject("spec")
                .put("group", HasMetadata.getGroup(kind))
                .put("scope", Namespaced.class.isAssignableFrom(kind) ? "Namespaced" : "Cluster");
        addNames(kind, spec.putObject("names"));
        ObjectNode version = spec.putArray("versions")
                .addObject()
                .put("name", HasMetadata.getVersion(kind))
                .put("served", true)
                .put("storage", true);
        ObjectNode schema = schema(kind);
        addColumns(kind, version);
        addSubresources(schema, version.putObject("subresources"));
        version.putObject("schema").set("openAPIV3Schema", schema);
        return crd;
    }

    private static void addNames(Class<?> kind, ObjectNode names) {
        names.put("kind", HasMetadata.getKind(kind))
                .put("singular", HasMetadata.getSingular(kind))
                .put("plural", HasMetadata.getPlural(kind));
        Stream.of(kind.getAnnotationsByType(ShortNames.class))
                .flatMap(annotation -> Stream.of(annotation.value()))
                .forEach(name -> names.withArrayProperty("shortNames").add(name));
        Stream.of(kind.getAnnotationsByType(Categories.class))
                .flatMap(annotation -> Stream.of(annotation.value()))
                .forEach(name -> names.withArrayProperty("categories").add(name));
    }

    private static void addColumns(Class<?> kind, ObjectNode version) {
        for (AdditionalPrinterColumn column : kind.getAnnotationsByType(AdditionalPrinterColumn.class)) {
            version.withArrayProperty("additionalPrinterColumns")
                    .addObject()
                    .put("name", column.name())
                    .put("type", column.type().getValue())
                    .put("jsonPath", column.jsonPath())
                    .put("priority", column.priority());
        }
    }

    private static void addSubresources(ObjectNode schema, ObjectNode subresources) {
        subresources.putObject("status");
        if (schema.at("/properties/spec/properties").has("replicas")) {
            subresources
                    .putObject("scale")
                    .put("specReplicasPath", ".spec.replicas")
                    .put("statusReplicasPath", ".status.replicas");
        }
    }

    private static ObjectNode schema(Class<?> kind) {
        Type[] specAndStatus = ((ParameterizedType) kind.getGenericSuperclass()).getActualTypeArguments();
        ObjectNode schema = Schemas.typed("object")
                .put(
                        "description",
                        requireNonNull(kind.getAnnotation(JsonClassDescription.class))
                                .value());
        Constraints.apply(kind, schema);
        ObjectNode properties = schema.putObject("properties");
        properties.set("apiVersion", Schemas.typed("string"));
        properties.set("kind", Schemas.typed("string"));
        properties.set("metadata", Schemas.typed("object"));
        properties.set("spec", Schemas.of((Class<?>) specAndStatus[0]));
        properties.set("status", Schemas.of((Class<?>) specAndStatus[1]));
        return schema;
    }
}
