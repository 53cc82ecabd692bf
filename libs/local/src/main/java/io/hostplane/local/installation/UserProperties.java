package io.hostplane.local.installation;

import io.hostplane.local.LocalException;
import io.hostplane.local.files.StateFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The properties that {@code --set} has set, in this run and in earlier ones. */
record UserProperties(Map<String, String> properties) {
    static final String LEASE_NAMESPACE = "hostplane.leader-election.namespace";
    static final String DEFAULT_LEASE_NAMESPACE = "hostplane";

    private static final int FORMAT_VERSION = 1;
    private static final String AUDIT = "hostplane.local.audit";
    static final String WITHOUT = "hostplane.local.without";

    /** The command finds the services and their guests by these properties, so users may not set them. */
    private static final Set<String> RESERVED = Set.of(
            "server.port",
            "server.address",
            "management.server.port",
            "spring.application.name",
            "hostplane.processes.directory");

    static UserProperties load(Path directory) {
        return file(directory).read().orElse(new UserProperties(Map.of()));
    }

    void save(Path directory) {
        file(directory).write(this);
    }

    /** Returns the properties with these changes. An empty value removes a property. */
    UserProperties with(Map<String, String> changes) {
        Map<String, String> merged = new TreeMap<>(properties);
        changes.forEach((name, value) -> {
            String property = name.strip();
            check(property, value);
            merged.compute(
                    Stream.of(AUDIT, WITHOUT)
                            .filter(property::equalsIgnoreCase)
                            .findFirst()
                            .orElse(property),
                    (unused, old) -> value.isEmpty() ? null : value);
        });
        return new UserProperties(merged);
    }

    boolean audit() {
        return Boolean.parseBoolean(properties.getOrDefault(AUDIT, "").strip());
    }

    /** Returns the services that {@code up} starts. */
    List<String> services() {
        List<String> without = names(properties.getOrDefault(WITHOUT, ""));
        return Services.NAMES.stream()
                .filter(service -> !without.contains(service))
                .toList();
    }

    String leaseNamespace() {
        return properties.getOrDefault(LEASE_NAMESPACE, DEFAULT_LEASE_NAMESPACE);
    }

    private static void check(String property, String value) {
        String name = property.toLowerCase(Locale.ROOT);
        if (name.isEmpty()) {
            throw new LocalException("--set needs a property before the '=', as in --set " + AUDIT + "=true.");
        }
        if (RESERVED.contains(name)) {
            throw new LocalException("--set " + property + ": up chooses this itself. Leave it out.");
        }
        if (name.startsWith("hostplane.local.") && !name.equals(AUDIT) && !name.equals(WITHOUT)) {
            throw new LocalException("--set %s: there is no such property. Those under hostplane.local are %s and %s."
                    .formatted(property, AUDIT, WITHOUT));
        }
        if (name.equals(WITHOUT) && !Services.NAMES.containsAll(names(value))) {
            throw new LocalException("--set %s: '%s' is not a list of services. Name some of %s, with commas between."
                    .formatted(property, value, String.join(", ", Services.NAMES)));
        }
        if (name.equals(AUDIT) && !value.strip().matches("(?i)true|false|")) {
            throw new LocalException("--set " + property + ": '" + value + "' is neither true nor false.");
        }
    }

    private static List<String> names(String list) {
        return Stream.of(list.toLowerCase(Locale.ROOT).split("[,\\s]+"))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private static StateFile<UserProperties> file(Path directory) {
        return new StateFile<>(directory.resolve("settings.json"), UserProperties.class, FORMAT_VERSION);
    }
}
