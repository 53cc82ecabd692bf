package io.hostplane.hostedcluster.cluster.status;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import java.util.Objects;
import java.util.Optional;

/** What an upgrade of a Kubernetes cluster still waits for, once the control plane names the new image as its own. */
record UpgradeEnd(HostedControlPlane controlPlane) {

    boolean isReached() {
        // When an upgrade is reverted, the control plane has reported the old image all along, and may yet refuse.
        boolean moving = condition(Operation.UPGRADE.condition())
                .filter(it -> !it.holds() || !isCurrent(it))
                .isPresent();
        return !moving && awaitedAddOns().isEmpty();
    }

    /** Returns a message while the add-ons lag behind. Nothing is awaited where guest-config-service does not run. */
    Optional<String> awaitedAddOns() {
        return condition(ConditionTypes.GUEST_CONFIGURED)
                .filter(it -> !it.holds() || !isCurrent(it))
                .map(it -> "The control plane runs the new version. Waiting for the guest's add-ons to follow."
                        + (it.status().equals("False") && isCurrent(it) ? " " + it.message() : ""));
    }

    private Optional<Condition> condition(String type) {
        return Condition.find(controlPlane.status().conditions(), type);
    }

    private boolean isCurrent(Condition condition) {
        return Objects.equals(
                condition.observedGeneration(), controlPlane.getMetadata().getGeneration());
    }
}
