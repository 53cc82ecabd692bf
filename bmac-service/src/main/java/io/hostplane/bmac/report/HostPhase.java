package io.hostplane.bmac.report;

import java.util.List;

/** The phases of a host's life, in their order. */
public enum HostPhase {
    NEW("New"),
    DEPROVISIONING("Deprovisioning"),
    BOOTING("Booting"),
    MATCHED("Matched"),
    APPROVED("Approved"),
    INSTALLING("Installing"),
    DETACHED("Detached"),
    ENROLLED("Enrolled"),
    UNBOUND("Unbound"),
    DRAINING("Draining"),
    REMOVING("Removing");

    private final String label;

    HostPhase(String label) {
        this.label = label;
    }

    public HostProgress waitingFor(String what) {
        return new HostProgress(this, what, List.of());
    }

    @Override
    public String toString() {
        return label;
    }
}
