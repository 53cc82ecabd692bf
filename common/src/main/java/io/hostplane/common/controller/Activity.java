package io.hostplane.common.controller;

import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** One controller's queued reconciles, running reconciles and latest failures. */
final class Activity {
    private static final int REMEMBERED = 20;

    /** A reconcile that threw. Problems that a user can fix are reported in conditions instead. */
    record Failure(String time, String cluster, String message) {}

    private final Set<ResourceID> queued = ConcurrentHashMap.newKeySet();
    private final AtomicInteger running = new AtomicInteger();
    private final Deque<Failure> failures = new ArrayDeque<>();

    void submitted(ResourceID resource) {
        queued.add(resource);
    }

    void withdrawn(ResourceID resource) {
        queued.remove(resource);
    }

    <T> T during(Callable<T> reconcile) throws Exception {
        running.incrementAndGet();
        try {
            return reconcile.call();
        } finally {
            running.decrementAndGet();
        }
    }

    void stopped() {
        queued.clear();
    }

    synchronized void failed(Failure failure) {
        // One cluster that keeps failing must not push the others out.
        failures.removeIf(earlier -> earlier.cluster.equals(failure.cluster));
        failures.addFirst(failure);
        if (failures.size() > REMEMBERED) {
            failures.removeLast();
        }
    }

    int queued() {
        return queued.size();
    }

    int running() {
        return running.get();
    }

    /** The recent failures, with the latest first. */
    synchronized List<Failure> failures() {
        return List.copyOf(failures);
    }
}
