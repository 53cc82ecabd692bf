package io.hostplane.local.process;

/**
 * What a {@link ProcessSupervisor} saw of one process.
 *
 * @param detail why it is failing; otherwise empty
 */
public record ProcessStatus(ProcessSpec spec, Phase phase, String detail) {
    public enum Phase {
        /** The process is due to be started or restarted, but is not yet allowed to. */
        WAITING,
        STARTING,
        READY,
        /** The process exited while starting, or runs but does not answer. It keeps this phase, through restarts, until it is ready. */
        FAILING
    }

    public String name() {
        return spec.name();
    }

    public boolean ready() {
        return phase == Phase.READY;
    }
}
