package io.hostplane.controlplane.reconciler;

import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.status.Problems;
import io.hostplane.controlplane.component.Components;
import io.hostplane.controlplane.operation.OperationStore;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.hostplane.controlplane.runtime.ControlPlaneDeployer;
import io.hostplane.controlplane.secret.IssuedLeaves;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.pki.Pki;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Keeps certificates fresh where a rollout does not get through: for all components while a setting is refused, and for those that
 * wait behind one that fails. What runs has the last good settings, so it is restarted as it is.
 */
record CertificateRenewal(HostedControlPlane controlPlane, Applier applier, ControlPlaneDeployer site, Pki pki) {
    /** Returns when the first certificate expires, if that is known. */
    Optional<Instant> keep(
            OperationStore store,
            Optional<Rollout> rollout,
            List<ComponentStatus> components,
            Instant now,
            Problems problems) {
        if (rollout.isPresent()
                && components.stream().allMatch(component -> component.failure().isEmpty())) {
            return rollout.map(Rollout::expiresAt);
        }
        // etcd must not be restarted without its data.
        if (!new Problems().run(store::requireData)) {
            return Optional.empty();
        }
        return problems.attempt(() -> {
                    IssuedLeaves.Renewed renewed = new IssuedLeaves(
                                    applier, pki, controlPlane.getMetadata().getNamespace())
                            .renew(Components.certificates(), now);
                    if (store.rolloutTarget().running() == RolloutTarget.Running.ALL) {
                        site.reload(renewed.secrets());
                    }
                    return renewed;
                })
                .flatMap(IssuedLeaves.Renewed::expiresAt);
    }
}
