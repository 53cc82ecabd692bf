package io.hostplane.controlplane.operation;

import io.hostplane.api.Operation;
import io.hostplane.controlplane.secret.IssuedLeaves;
import io.hostplane.controlplane.secret.SafeguardStore;
import io.hostplane.controlplane.spec.Safeguards;
import io.hostplane.pki.Pki;
import java.util.Map;

/** Moves the admin kubeconfig to a new group. The guest binds one such group at a time, so every earlier copy loses its rights. */
record KubeconfigRevocation(Pki pki) implements OperationHandler {
    private static final String REVOKED_AT = "revokedAt";

    @Override
    public Operation operation() {
        return Operation.REVOKE_KUBECONFIG;
    }

    @Override
    public Step firstStep() {
        return Step.ASSESS;
    }

    @Override
    public StepResult advance(OperationContext turn, Task task) {
        SafeguardStore store = new SafeguardStore(turn.applier(), turn.controlPlane());
        Safeguards present = store.stored().orElse(null);
        if (present == null) {
            return new StepResult.Wait("The cluster's settings must be accepted once first.");
        }
        if (task.step() == Step.ASSESS) {
            // A time, since a counter would come to the same group twice after a restore.
            long time = Math.max(turn.now().toEpochMilli(), present.revokedAt() + 1);
            return new StepResult.Go(Step.REBIND_ADMIN, Map.of(REVOKED_AT, Long.toString(time)));
        }
        if (task.step() == Step.REBIND_ADMIN) {
            store.add(present.withRevocation(Long.parseLong(task.note(REVOKED_AT))));
            return StepResult.go(Step.PUBLISH_ADMIN);
        }
        if (present.revokedAt() < Long.parseLong(task.note(REVOKED_AT))) {
            // The root CA has come back from an older backup meanwhile.
            return StepResult.go(Step.REBIND_ADMIN);
        }
        return new IssuedLeaves(turn.applier(), pki, turn.namespace()).isAdmin(present.admin())
                ? StepResult.done("Earlier admin kubeconfigs have no rights any more. Fetch the kubeconfig again."
                        + (store.trustsPublishedMasters()
                                ? " Those from before Hostplane's upgrade are in system:masters and still work: only a rotation of the CAs revokes them."
                                : ""))
                : StepResult.WAIT;
    }
}
