package io.hostplane.common.release;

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
record RemoteImage(Digest digest, Set<String> architectures, Map<String, String> labels, List<Manifest.Blob> layers) {
    static RemoteImage read(Repository repository, Digest digest, byte[] manifestContent) throws IOException {
        Manifest manifest = Manifest.parse(manifestContent);
        if (manifest instanceof Manifest.Index index) {
            RemoteImage image = read(repository, digest, Manifest.parse(repository.manifest(index.preferred())));
            return new RemoteImage(digest, index.images().keySet(), image.labels(), image.layers());
        }
        return read(repository, digest, manifest);
    }

    private static RemoteImage read(Repository repository, Digest digest, Manifest manifest) throws IOException {
        if (!(manifest instanceof Manifest.Single single)) {
            throw LookupFailure.unusable("its manifest list holds another list. Name the inner one.");
        }
        return Documents.read(Documents.JSON, repository.config(single.config()), "its configuration", config -> {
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
