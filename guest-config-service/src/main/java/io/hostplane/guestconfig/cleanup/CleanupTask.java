package io.hostplane.guestconfig.cleanup;

import io.hostplane.guestconfig.apply.ConnectedGuest;

/** The removal of one sort of cloud resource. A bean of this type is run for every guest that is cleaned up. */
public interface CleanupTask {
    /** The name under which the condition lists this task. */
    String name();

    /** Deletes what can be deleted now, and notes what is still there. It keeps no state. */
    void advance(ConnectedGuest guest, RemainingResources remaining);
}
