package io.hostplane.hostedcluster.flavour.openshift.etcd;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.common.apply.VersionedConfigMap;
import io.hostplane.common.status.Problem;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Optional;

/**
 * The last replacement of a member. It is stored before anything is deleted, and every step follows from it and from
 * what exists.
 *
 * @param claimUid the one claim that may be deleted
 * @param attempt how many claims it has taken so far
 */
record Replacement(String member, String claimUid, int attempt, Instant began, Optional<Instant> ended) {
    static final String CONFIG_MAP = "etcd-recovery";
    private static final int FORMAT = 1;

    /** Throws a {@link Problem} for a later format, or for damage. */
    static Replacement read(ConfigMap stored) {
        Map<String, String> entries = VersionedConfigMap.read(stored, FORMAT);
        try {
            return new Replacement(
                    entries.getOrDefault("member", ""),
                    entries.getOrDefault("claimUID", ""),
                    Integer.parseInt(entries.getOrDefault("attempt", "")),
                    Instant.parse(entries.getOrDefault("began", "")),
                    Optional.ofNullable(entries.get("ended"))
                            .filter(text -> !text.isEmpty())
                            .map(Instant::parse));
        } catch (NumberFormatException | DateTimeParseException e) {
            throw new Problem(
                    Reasons.BLOCKED,
                    Metadata.describe(stored) + " has no readable 'attempt', 'began' or 'ended'. Delete it.");
        }
    }

    boolean isOpen() {
        return ended.isEmpty();
    }

    Replacement endedAt(Instant time) {
        return new Replacement(member, claimUid, attempt, began, Optional.of(time));
    }

    ConfigMap toConfigMap(String namespace) {
        return VersionedConfigMap.of(
                namespace,
                CONFIG_MAP,
                FORMAT,
                Map.of(
                        "member", member,
                        "claimUID", claimUid,
                        "attempt", Integer.toString(attempt),
                        "began", began.toString(),
                        "ended", ended.map(Instant::toString).orElse("")));
    }
}
