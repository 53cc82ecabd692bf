package io.hostplane.local.management;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.local.LocalException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads Kubernetes objects from YAML and JSON files. */
public final class ManifestReader {
    private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();
    private static final Pattern MANIFEST_NAME = Pattern.compile(".*\\.(ya?ml|json)", Pattern.CASE_INSENSITIVE);

    private ManifestReader() {}

    /** Every object in the file's documents and Lists. Documents that are not Kubernetes objects are skipped. */
    public static List<HasMetadata> read(Path file) {
        try {
            byte[] bytes = Files.readAllBytes(file);
            boolean utf16 = bytes.length > 1 && (bytes[0] & 0xFE) == 0xFE;
            String text = new String(bytes, utf16 ? StandardCharsets.UTF_16 : UTF_8).replaceFirst("^\uFEFF", "");
            return flatten(SERIALIZATION.unmarshal(text)).toList();
        } catch (IOException | RuntimeException e) {
            throw new LocalException("Cannot read " + file + ": " + e.getMessage(), e);
        }
    }

    /** Every CRD in the files under a folder; at least one. */
    public static List<CustomResourceDefinition> crdsUnder(Path folder) {
        List<CustomResourceDefinition> crds;
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            crds = files.filter(file -> Files.isRegularFile(file)
                            && MANIFEST_NAME.matcher(file.toString()).matches())
                    .sorted()
                    .flatMap(file -> read(file).stream())
                    .filter(CustomResourceDefinition.class::isInstance)
                    .map(CustomResourceDefinition.class::cast)
                    .toList();
        } catch (NoSuchFileException e) {
            throw new LocalException(folder + " does not exist. Name a folder of CRDs.", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (crds.isEmpty()) {
            throw new LocalException(folder + " holds no CustomResourceDefinition in a .yaml, .yml or .json file.");
        }
        return crds;
    }

    private static Stream<HasMetadata> flatten(@Nullable Object document) {
        if (document instanceof HasMetadata object) {
            return Stream.of(object);
        }
        if (document instanceof KubernetesResourceList<?> list) {
            return flatten(list.getItems());
        }
        return document instanceof List<?> documents
                ? documents.stream().flatMap(ManifestReader::flatten)
                : Stream.empty();
    }
}
