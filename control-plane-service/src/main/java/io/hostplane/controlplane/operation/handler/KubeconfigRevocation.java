package io.hostplane.controlplane.operation.handler;

import io.hostplane.api.Operation;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.operation.state.Task;
import io.hostplane.controlplane.spec.Safeguards;
import java.util.Map;

/** Moves the admin kubeconfig to a new group. The guest binds one such group at a time, so every earlier copy loses its rights. */
final class KubeconfigRevocation implements OperationHandler {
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
    public StepResult advance(Observation observed, Task task) {
        Safeguards present = observed.lookups().safeguards().orElse(null);
        if (present == null) {
            return new StepResult.Wait("The cluster's settings must be accepted once first.");
        }
        if (task.step() == Step.ASSESS) {
            // The group is named after a time, since a counter would come to the same group twice after a restore.
            long time = Math.max(observed.now().toEpochMilli(), present.revokedAt() + 1);
            return new StepResult.Go(Step.REBIND_ADMIN, Map.of(REVOKED_AT, Long.toString(time)));
        }
        if (task.step() == Step.REBIND_ADMIN) {
            return StepResult.go(Step.PUBLISH_ADMIN)
                    .after(new Effect.StoreSafeguards(present.withRevocation(Long.parseLong(task.note(REVOKED_AT)))));
        }
        if (present.revokedAt() < Long.parseLong(task.note(REVOKED_AT))) {
            // The root CA has come back from an older backup meanwhile.
            return StepResult.go(Step.REBIND_ADMIN);
        }
        return observed.lookups().isAdmin(present.admin())
                ? StepResult.done("Earlier admin kubeconfigs have no rights any more. Fetch the kubeconfig again."
                        + (observed.lookups().trustsPublishedMasters()
                                ? " Those from before Hostplane's upgrade are in system:masters and still work: only a rotation of the CAs revokes them."
                                : ""))
                : StepResult.waiting();
    }
}
