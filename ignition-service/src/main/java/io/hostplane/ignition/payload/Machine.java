package io.hostplane.ignition.payload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.ignitionconfig.DataUrls;
import io.hostplane.ignitionconfig.IgnitionConfigs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.core.io.ClassPathResource;

/** Builds an Ignition config. */
final class Machine {
    static final int PUBLIC = 0644;
    static final int PRIVATE = 0600;
    static final int PROGRAM = 0755;

    private final ObjectNode config = IgnitionConfigs.empty();

    ObjectNode config() {
        return config;
    }

    void directory(String path) {
        config.withArray("/storage/directories").addObject().put("path", path).put("mode", PROGRAM);
    }

    void file(String path, int mode, String text) {
        contents(path, mode).put("source", DataUrls.of(text));
    }

    void file(String path, int mode, WorkerPrograms.Download download) {
        contents(path, mode)
                .put("source", download.url())
                .putObject("verification")
                .put("hash", "sha256-" + download.sha256());
    }

    /** Writes a unit's {@code EnvironmentFile}. Values go there since systemd expands nothing in it. */
    void environment(String path, Map<String, String> variables) {
        file(
                path,
                PRIVATE,
                new TreeMap<>(variables)
                        .entrySet().stream()
                                .map(variable -> "%s=\"%s\"\n"
                                        .formatted(
                                                variable.getKey(),
                                                variable.getValue().replaceAll("[\"\\\\`$]", "\\\\$0")))
                                .collect(joining()));
    }

    /** Enables the unit. */
    ObjectNode unit(String name) {
        return config.withArray("/systemd/units").addObject().put("name", name).put("enabled", true);
    }

    void mask(String unit) {
        config.withArray("/systemd/units").addObject().put("name", unit).put("mask", true);
    }

    /** A text file of this package. */
    static String resource(String name) {
        try {
            return new ClassPathResource(name, Machine.class).getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ObjectNode contents(String path, int mode) {
        return config.withArray("/storage/files")
                .addObject()
                .put("path", path)
                .put("mode", mode)
                .put("overwrite", true)
                .putObject("contents");
    }
}
