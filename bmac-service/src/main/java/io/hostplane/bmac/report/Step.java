package io.hostplane.bmac.report;

import java.util.List;

/** The steps of a host's life, in their order. */
public enum Step {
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

    Step(String label) {
        this.label = label;
    }

    public Progress waitingFor(String what) {
        return new Progress(this, what, List.of());
    }

    @Override
    public String toString() {
        return label;
    }
}
