package io.hostplane.common.apply;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import java.util.Map;

/** State that a controller keeps in a ConfigMap, with the version of its format. */
public final class VersionedConfigMap {
    private static final String VERSION = "formatVersion";

    private VersionedConfigMap() {}

    public static ConfigMap of(String namespace, String name, int version, Map<String, String> entries) {
        return new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace(namespace)
                .withName(name)
                .endMetadata()
                .addToData(VERSION, Integer.toString(version))
                .addToData(entries)
                .build();
    }

    /**
     * Throws a {@link Problem} for a format newer than the known one, which must be neither interpreted nor
     * overwritten.
     */
    public static Map<String, String> read(ConfigMap stored, int knownVersion) {
        String version = stored.getData().getOrDefault(VERSION, "");
        if (version.matches("\\d{1,9}") && Integer.parseInt(version) > knownVersion) {
            throw new Problem(
                    Reasons.BLOCKED,
                    "%s has format %s, and this Hostplane reads up to %d. Run the later release that wrote it."
                            .formatted(Metadata.describe(stored), version, knownVersion));
        }
        return stored.getData();
    }
}
