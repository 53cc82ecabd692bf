package io.hostplane.local.process;

/**
 * What a {@link ProcessSupervisor} saw of one process.
 *
 * @param detail why it is failing; otherwise empty
 */
public record ProcessStatus(ProcessSpec spec, Phase phase, String detail) {
    public enum Phase {
        /** Due to be started or restarted, but not yet allowed to. */
        WAITING,
        STARTING,
        READY,
        /** Exited while starting, or runs but does not answer. It stays so, through restarts, until it is ready. */
        FAILING
    }

    public String name() {
        return spec.name();
    }

    public boolean ready() {
        return phase == Phase.READY;
    }
}
