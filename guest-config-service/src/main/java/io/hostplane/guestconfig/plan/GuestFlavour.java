package io.hostplane.guestconfig.plan;

import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.Flavour;
import java.util.List;
import java.util.Optional;

/** All that differs between Kubernetes and OpenShift guests. Each flavour has one bean of this type. */
public interface GuestFlavour {

    Flavour flavour();

    /** The flavour's resource groups, in the order in which they are applied. */
    List<ResourceGroup> groups();

    /** The groups that run even during a pause or an upgrade, since machines that boot meanwhile could not join without them. */
    default List<ResourceGroup> groupsForJoining(ControlPlaneObjects objects) {
        return List.of();
    }

    /** Whether the cluster wants Hostplane to configure its guest. */
    default boolean isEnabled(ControlPlaneObjects objects) {
        return true;
    }

    /** A message for the condition, if another controller is configuring the guest. */
    default Optional<String> otherOwner(ControlPlaneObjects objects) {
        return Optional.empty();
    }

    /** The release that the control plane runs, if that is known. Nothing is changed while the spec names another. */
    Optional<String> runningRelease(ControlPlaneObjects objects);

    /** Whether the guest's cloud resources must be deleted now. */
    boolean isCleanupDue(HostedControlPlane controlPlane);

    /** Whether the clean-up's condition must get a new time regularly, to show that the clean-up is alive. */
    boolean needsCleanupHeartbeat();

    /** Whether this service writes {@code status.nodeCount}. */
    boolean countsNodes();

    /** Whether the groups read the release image from its registry. */
    boolean readsReleaseImage();
}
