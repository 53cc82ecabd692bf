package io.hostplane.api.generator;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.TextNode;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.crdv2.generator.CRDGenerator;
import io.fabric8.crdv2.generator.CustomResourceInfo;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceColumnDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionVersion;
import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaProps;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.Crds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Writes the CRDs of the model, adding what fabric8's generator has no annotation for. */
public final class CrdGenerator {
    private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();

    private CrdGenerator() {}

    public static void main(String[] arguments) throws IOException {
        Path classes = Path.of(arguments[0]);
        Path scratch = Files.createDirectories(classes.resolveSibling("plain-crds"));
        for (Class<? extends HasMetadata> kind : Crds.KINDS) {
            new CRDGenerator()
                    .customResources(CustomResourceInfo.fromClass(kind))
                    .inOutputDir(scratch.toFile())
                    .generate();
            String plain = Files.readString(scratch.resolve(HasMetadata.getFullResourceName(kind) + "-v1.yml"));
            CustomResourceDefinition crd = SERIALIZATION.unmarshal(plain, CustomResourceDefinition.class);
            for (CustomResourceDefinitionVersion version : crd.getSpec().getVersions()) {
                orderColumns(version.getAdditionalPrinterColumns(), kind);
                complete("", version.getSchema().getOpenAPIV3Schema());
            }
            Path file = classes.resolve(Crds.resourcePath(kind));
            Files.createDirectories(requireNonNull(file.getParent()));
            Files.writeString(file, SERIALIZATION.asYaml(crd));
        }
    }

    /** The generator sorts columns by path. Users expect them as declared. */
    private static void orderColumns(List<CustomResourceColumnDefinition> columns, Class<?> kind) {
        List<String> declared = Stream.of(kind.getAnnotationsByType(AdditionalPrinterColumn.class))
                .map(AdditionalPrinterColumn::name)
                .toList();
        columns.sort(Comparator.comparing(column -> declared.indexOf(column.getName())));
    }

    private static void complete(String name, JSONSchemaProps schema) {
        // A rule on a record component is emitted twice.
        schema.setXKubernetesValidations(
                schema.getXKubernetesValidations().stream().distinct().toList());
        if (name.equals("conditions")) {
            // Merged by type, so that services applying their own conditions keep each other's.
            schema.setXKubernetesListType("map");
            schema.setXKubernetesListMapKeys(List.of("type"));
        }
        if (Boolean.TRUE.equals(schema.getXKubernetesPreserveUnknownFields())) {
            schema.setType("object");
        }
        if (schema.getProperties().keySet().equals(Set.of("name"))) {
            schema.setXKubernetesMapType("atomic");
            schema.getProperties().values().forEach(property -> property.setDefault(TextNode.valueOf("")));
        }
        schema.getProperties().forEach(CrdGenerator::complete);
        if (schema.getItems() != null) {
            complete("", schema.getItems().getSchema());
        }
    }
}
