package io.hostplane.ignition.payload;

/**
 * The boot configuration that makes a machine a worker of one pool.
 *
 * @param script the same configuration as a POSIX shell script, for a host without Ignition
 */
public record Payload(String ignition, String script) {
    /** Leaves out the content, which holds the token and the pull secret. */
    @Override
    public String toString() {
        return "A payload";
    }
}
