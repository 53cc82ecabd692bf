package io.hostplane.guestconfig.cleanup;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.VersionedConfigMap;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The progress of a clean-up. It is stored in the control plane's namespace, so that the time limits hold across
 * restarts.
 *
 * @param silentSince when the guest stopped answering, or empty while it answers
 * @param remaining what the guest held when it last answered
 */
record CleanupProgress(Instant since, Optional<Instant> silentSince, String remaining) {
    private static final String NAME = "guest-cleanup";
    private static final int FORMAT_VERSION = 1;
    private static final String NEVER_SEEN =
            "any load balancers, volumes, registry storage and DNS records of the guest";

    static Optional<ConfigMap> stored(Applier applier, String namespace) {
        return applier.cached(ConfigMap.class, namespace, NAME);
    }

    static CleanupProgress read(Applier applier, String namespace, Instant now) {
        Map<String, String> data = stored(applier, namespace)
                .map(it -> VersionedConfigMap.read(it, FORMAT_VERSION))
                .orElse(Map.of());
        return new CleanupProgress(
                time(data, "since").orElse(now), time(data, "silentSince"), data.getOrDefault("remaining", NEVER_SEEN));
    }

    void store(Applier applier, String namespace) {
        Map<String, String> data = new TreeMap<>(Map.of("since", since.toString(), "remaining", remaining));
        silentSince.ifPresent(time -> data.put("silentSince", time.toString()));
        applier.createOrUpdate(VersionedConfigMap.of(namespace, NAME, FORMAT_VERSION, data));
    }

    CleanupProgress answered(Optional<String> found) {
        return new CleanupProgress(since, Optional.empty(), found.orElse(remaining));
    }

    CleanupProgress silent(Instant now) {
        return new CleanupProgress(since, silentSince.or(() -> Optional.of(now)), remaining);
    }

    private static Optional<Instant> time(Map<String, String> data, String entry) {
        return Optional.ofNullable(data.get(entry)).map(Instant::parse);
    }
}
