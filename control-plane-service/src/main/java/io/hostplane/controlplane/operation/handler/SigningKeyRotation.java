package io.hostplane.controlplane.operation.handler;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.contract.Names;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.operation.state.Task;
import io.hostplane.pki.Sha256;
import java.security.PublicKey;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;

/** Replaces the key that signs service-account tokens. Every verifier knows the new one first, and the old one for a while after. */
record SigningKeyRotation(Duration issuerCacheTime, Duration overlap) implements OperationHandler {

    @Override
    public Operation operation() {
        return Operation.ROTATE_SIGNING_KEY;
    }

    @Override
    public Step firstStep() {
        return Step.MAKE_KEYS;
    }

    @Override
    public StepResult advance(Observation observed, Task task) {
        if (observed.rolledOut().isEmpty()) {
            return StepResult.waiting();
        }
        Lookups keys = observed.lookups();
        switch (task.step()) {
            case MAKE_KEYS -> {
                if (observed.rolledOut().get().settings().signingKeySecret().isPresent()) {
                    return StepResult.refuse(
                            "Tokens are signed with the key of spec.serviceAccountSigningKey. Replace it in that Secret, and keep its public key there as %s."
                                    .formatted(Names.OLD_PUBLIC_KEY));
                }
                return StepResult.go(Step.PUBLISH_KEYS).after(new Effect.AddSigningKey());
            }
            case PUBLISH_KEYS -> {
                // Here and below: a Secret that was lost may have come back as it was a step earlier.
                if (keys.nextSigningKey().isEmpty()) {
                    return StepResult.go(Step.MAKE_KEYS);
                }
                if (!observed.isSettled()) {
                    return StepResult.waiting();
                }
                return keys.nextSigningKey()
                                .filter(key -> isUnpublished(observed, key))
                                .isPresent()
                        ? new StepResult.Wait("The OIDC documents lack the new key. See the condition "
                                + ConditionTypes.VALID_OIDC_CONFIGURATION + ".")
                        : StepResult.go(Step.SWITCH_KEYS);
            }
            case SWITCH_KEYS -> {
                Instant known = task.stepBegan().plus(issuerCacheTime);
                if (observed.rolledOut().get().settings().hasExternalIssuer()
                        && observed.now().isBefore(known)) {
                    return new StepResult.Wait("Verifiers outside the cluster have until %s to fetch the new key."
                            .formatted(known.truncatedTo(ChronoUnit.SECONDS)));
                }
                return StepResult.go(Step.SETTLE).after(new Effect.SwitchSigningKey());
            }
            case SETTLE -> {
                if (keys.nextSigningKey().isPresent()) {
                    return StepResult.go(Step.SWITCH_KEYS);
                }
                if (!observed.isSettled()) {
                    return StepResult.waiting();
                }
                Instant until = observed.now().plus(overlap).truncatedTo(ChronoUnit.SECONDS);

                return StepResult.done("Tokens are signed with the new key. Those of the old one are accepted until "
                                + until + ".")
                        .after(new Effect.RetireSigningKeys(until));
            }
            default -> throw task.hasNoSuchStep();
        }
    }

    private static boolean isUnpublished(Observation observed, PublicKey key) {
        String id = Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(Sha256.digest().digest(key.getEncoded()));
        return observed.lookups()
                .publishedKeyIds()
                .filter(ids -> !ids.contains(id))
                .isPresent();
    }
}
