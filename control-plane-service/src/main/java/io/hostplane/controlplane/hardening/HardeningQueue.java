package io.hostplane.controlplane.hardening;

import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lets a few clusters at a time restart their API servers for the safe defaults, in the order in which they asked. */
final class HardeningQueue {
    /** A slot expires, so that a cluster that is stuck, as on a webhook of its own, does not hold up the fleet. */
    static final Duration SLOT_TIMEOUT = Duration.ofMinutes(15);

    private final int atOnce;
    private final Map<ResourceID, Instant> slots = new HashMap<>();
    private final Set<ResourceID> waiting = new LinkedHashSet<>();

    /** @param underWay the clusters that got a slot before this replica led */
    HardeningQueue(int atOnce, Collection<ResourceID> underWay, Instant now) {
        this.atOnce = atOnce;
        underWay.forEach(id -> slots.put(id, now));
    }

    /** Returns whether the cluster has a slot. If it has none, it joins the queue. */
    synchronized boolean enter(ResourceID id, Instant now) {
        slots.values().removeIf(began -> began.plus(SLOT_TIMEOUT).isBefore(now));
        if (!slots.containsKey(id)) {
            waiting.add(id);
            if (next().contains(id)) {
                waiting.remove(id);
                slots.put(id, now);
            }
        }
        return slots.containsKey(id);
    }

    /** Gives up the cluster's slot or its place in the queue. Returns the clusters that may get a slot now. */
    synchronized List<ResourceID> leave(ResourceID id) {
        return slots.remove(id) != null ? next() : stopWaiting(id);
    }

    /** Like {@link #leave}, but a cluster that has a slot keeps it. */
    synchronized List<ResourceID> stopWaiting(ResourceID id) {
        return waiting.remove(id) ? next() : List.of();
    }

    private List<ResourceID> next() {
        return waiting.stream().limit(Math.max(0, atOnce - slots.size())).toList();
    }
}
