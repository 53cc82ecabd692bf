package io.hostplane.controlplane.backup;

/** A backup or a snapshot that no further attempt will read. The message continues its name. */
public final class Unusable extends RuntimeException {
    public Unusable(String complaint) {
        super(complaint, null, false, false);
    }

    static Unusable damaged() {
        return new Unusable("is damaged or cut short");
    }
}
