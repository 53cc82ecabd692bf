package io.hostplane.guestconfig.plan;

import io.hostplane.api.value.Flavour;
import java.util.List;
import java.util.Optional;

/** The groups of one flavour's guests. */
public interface GuestFlavour {
    Flavour flavour();

    /** In the order in which they are carried out. */
    List<ResourceGroup> all();

    /** Those that go on while nothing else is changed, since machines that boot meanwhile could not join without them. */
    default List<ResourceGroup> forJoining(ControlPlaneObjects objects) {
        return List.of();
    }

    /** The release that the control plane runs, if that is known. Nothing is changed while the spec names another. */
    Optional<String> runningRelease(ControlPlaneObjects objects);

    /** Why the guest is somebody else's to configure, if it is. */
    default Optional<String> otherOwner(ControlPlaneObjects objects) {
        return Optional.empty();
    }
}
