package io.hostplane.support.registry;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The CoreOS images that a release's machines boot from, as stream metadata in JSON.
 *
 * @param namedStreams by name, such as {@code rhel-10}, in releases that offer a choice
 */
public record BootImages(Optional<String> defaultStream, Map<String, String> namedStreams) {
    public BootImages {
        namedStreams = Collections.unmodifiableMap(new TreeMap<>(namedStreams));
    }
}
