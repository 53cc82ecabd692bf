package io.hostplane.ignition.server;

/** A token bucket: a burst at once, and then a steady rate. */
final class TokenBucket {
    private static final double NANOS_PER_SECOND = 1e9;

    private final int burst;
    private final int perSecond;
    private double left;
    private long asOf;

    TokenBucket(int burst, int perSecond, long nanoTime) {
        this.burst = burst;
        this.perSecond = perSecond;
        this.left = burst;
        this.asOf = nanoTime;
    }

    /** Whether one more request may be served. A refused one uses nothing up. */
    synchronized boolean take(long nanoTime) {
        long passed = Math.max(0, nanoTime - asOf);
        asOf += passed;
        left = Math.min(burst, left + passed / NANOS_PER_SECOND * perSecond);
        if (left < 1) {
            return false;
        }
        left--;
        return true;
    }
}
