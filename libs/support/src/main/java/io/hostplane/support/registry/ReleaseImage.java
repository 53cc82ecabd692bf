package io.hostplane.support.registry;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What an OpenShift release says of itself.
 *
 * @param digest of the manifest, or of the manifest list
 * @param components each component's image, with the registry overrides applied
 * @param architectures as OCI names them ({@code amd64}); several for a manifest list
 * @param componentVersions such as those of {@code kubernetes} and {@code machine-os}
 */
public record ReleaseImage(
        String version,
        String digest,
        Map<String, String> components,
        Set<String> architectures,
        Map<String, String> componentVersions,
        BootImages bootImages) {
    public ReleaseImage {
        components = Collections.unmodifiableMap(new TreeMap<>(components));
        architectures = Collections.unmodifiableSet(new TreeSet<>(architectures));
        componentVersions = Collections.unmodifiableMap(new TreeMap<>(componentVersions));
    }

    /** A release that names no component versions and no boot images. */
    public ReleaseImage(String version, String digest, Map<String, String> components, Set<String> architectures) {
        this(version, digest, components, architectures, Map.of(), new BootImages(Optional.empty(), Map.of()));
    }
}
