package io.hostplane.hostedcluster.addon.scheduling.sizing;

import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Holds the fleet to its number of transitions in the sliding window, also while passes run at once and caches lag. */
final class TransitionSlots {
    /** By UID: those that were given here, and that a cluster's condition may not show yet. */
    private final Map<String, Instant> given = new HashMap<>();

    /** Takes a slot for the cluster, or returns when one will be free. */
    synchronized Optional<Instant> take(HostedCluster cluster, Stream<HostedCluster> fleet, Sizes sizes, Instant now) {
        Instant start = now.minus(sizes.window());
        // A turn that it was given and could not use is its own.
        given.remove(cluster.getMetadata().getUid());
        given.values().removeIf(time -> !time.isAfter(start));
        Map<String, Instant> latest = new HashMap<>(given);
        fleet.forEach(other -> Condition.find(other.status().conditions(), Transition.COMPUTED)
                .map(Condition::lastTransitionTime)
                .filter(start::isBefore)
                .ifPresent(time ->
                        latest.merge(other.getMetadata().getUid(), time, (one, two) -> one.isAfter(two) ? one : two)));
        if (latest.size() >= sizes.limit()) {
            return Optional.of(Collections.min(latest.values()).plus(sizes.window()));
        }
        given.put(cluster.getMetadata().getUid(), now);
        return Optional.empty();
    }
}
