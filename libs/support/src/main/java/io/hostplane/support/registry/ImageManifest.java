package io.hostplane.support.registry;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** An OCI or Docker manifest: of one image, or a list with an image for each architecture. */
sealed interface ImageManifest {
    String MEDIA_TYPES = String.join(
            ", ",
            "application/vnd.oci.image.index.v1+json",
            "application/vnd.oci.image.manifest.v1+json",
            "application/vnd.docker.distribution.manifest.list.v2+json",
            "application/vnd.docker.distribution.manifest.v2+json");

    record Blob(Digest digest, long size) {}

    /** Its layers are listed from the bottom up. */
    record Single(Digest config, List<Blob> layers) implements ImageManifest {}

    /** Its Linux images, by architecture; at least one. */
    record Index(SortedMap<String, Digest> images) implements ImageManifest {
        /** The image to read. Every replica chooses the same one, whatever its own architecture. */
        Digest preferred() {
            return images.getOrDefault("amd64", images.values().iterator().next());
        }
    }

    static ImageManifest parse(byte[] content) {
        return RegistryJson.read(RegistryJson.JSON, content, "its manifest", manifest -> {
            if (manifest.path("schemaVersion").asInt() != 2) {
                throw LookupFailure.unusable("its manifest is neither OCI nor Docker schema 2. Push it in either.");
            }
            return manifest.has("manifests") ? index(manifest) : single(manifest);
        });
    }

    private static ImageManifest index(JsonNode manifest) {
        SortedMap<String, Digest> images = new TreeMap<>();
        for (JsonNode image : manifest.path("manifests")) {
            if (image.at("/platform/os").asText().equals("linux")) {
                images.putIfAbsent(image.at("/platform/architecture").asText(), digest(image));
            }
        }
        if (images.isEmpty()) {
            throw LookupFailure.unusable("its manifest list has no image for Linux. Name one that has.");
        }
        return new Index(images);
    }

    private static ImageManifest single(JsonNode manifest) {
        return new Single(
                digest(manifest.path("config")),
                manifest.path("layers")
                        .valueStream()
                        .map(layer -> new Blob(digest(layer), layer.path("size").asLong()))
                        .toList());
    }

    private static Digest digest(JsonNode descriptor) {
        return new Digest(descriptor.path("digest").asText());
    }
}
