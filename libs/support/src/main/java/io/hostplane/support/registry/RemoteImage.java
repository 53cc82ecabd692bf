package io.hostplane.support.registry;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * An image in a registry, known by its manifest and its configuration.
 *
 * @param digest of the manifest list, if there is one. Labels and layers are then those of its preferred image.
 */
record RemoteImage(
        Digest digest, Set<String> architectures, Map<String, String> labels, List<ImageManifest.Blob> layers) {
    static RemoteImage read(Repository repository, Digest digest, byte[] manifestContent) throws IOException {
        ImageManifest manifest = ImageManifest.parse(manifestContent);
        if (manifest instanceof ImageManifest.Index index) {
            RemoteImage image = read(repository, digest, ImageManifest.parse(repository.manifest(index.preferred())));
            return new RemoteImage(digest, index.images().keySet(), image.labels(), image.layers());
        }
        return read(repository, digest, manifest);
    }

    private static RemoteImage read(Repository repository, Digest digest, ImageManifest manifest) throws IOException {
        if (!(manifest instanceof ImageManifest.Single single)) {
            throw LookupFailure.unusable("its manifest list holds another list. Name the inner one.");
        }
        return RegistryJson.read(RegistryJson.JSON, repository.config(single.config()), "its configuration", config -> {
            Map<String, String> labels = new TreeMap<>();
            config.at("/config/Labels").forEachEntry((name, value) -> labels.put(name, value.asText("")));
            return new RemoteImage(
                    digest,
                    Set.of(config.path("architecture").asText()),
                    Collections.unmodifiableMap(labels),
                    single.layers());
        });
    }
}
