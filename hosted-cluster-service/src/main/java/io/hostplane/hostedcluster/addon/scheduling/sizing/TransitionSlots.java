package io.hostplane.hostedcluster.addon.scheduling.sizing;

import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Limits the fleet's size transitions in the sliding window, even while reconciliations run in parallel and caches lag. */
final class TransitionSlots {
    /** When each cluster, by UID, was given a slot. Its condition may not show that yet. */
    private final Map<String, Instant> given = new HashMap<>();

    /** Takes a slot for the cluster, or returns when one will be free. */
    synchronized Optional<Instant> take(HostedCluster cluster, Stream<HostedCluster> fleet, Sizes sizes, Instant now) {
        Instant start = now.minus(sizes.window());
        // A slot that this cluster was given and could not use does not count against it.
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
