package io.hostplane.ignition.payload;

/**
 * What makes a machine a worker of one pool.
 *
 * @param script for a host without Ignition, in POSIX sh
 */
public record Payload(String ignition, String script) {
    /** Without the token and the pull secret. */
    @Override
    public String toString() {
        return "A payload";
    }
}
