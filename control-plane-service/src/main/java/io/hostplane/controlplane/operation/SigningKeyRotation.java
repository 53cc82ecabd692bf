package io.hostplane.controlplane.operation;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.controlplane.runtime.HostedClusters;
import io.hostplane.controlplane.secret.Rotations;
import io.hostplane.pki.Pki;
import io.hostplane.pki.Sha256;
import java.security.PublicKey;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;

/** Replaces the key that signs service-account tokens. Every verifier knows the new one first, and the old one for a while after. */
record SigningKeyRotation(Pki pki, OperationProperties properties) implements OperationHandler {

    @Override
    public Operation operation() {
        return Operation.ROTATE_SIGNING_KEY;
    }

    @Override
    public Step firstStep() {
        return Step.MAKE_KEYS;
    }

    @Override
    public StepResult advance(OperationContext turn, Task task) {
        if (turn.rolledOut().isEmpty()) {
            return StepResult.WAIT;
        }
        Rotations keys = turn.rotations();
        switch (task.step()) {
            case MAKE_KEYS -> {
                if (turn.rolledOut().get().settings().signingKeySecret().isPresent()) {
                    return StepResult.refuse(
                            "Tokens are signed with the key of spec.serviceAccountSigningKey. Replace it in that Secret, and keep its public key there as %s."
                                    .formatted(Names.OLD_PUBLIC_KEY));
                }
                keys.addSigningKey(pki);
                return StepResult.go(Step.PUBLISH_KEYS);
            }
            case PUBLISH_KEYS -> {
                // Here and below: a Secret that was lost may have come back as it was a step earlier.
                if (keys.nextSigningKey().isEmpty()) {
                    return StepResult.go(Step.MAKE_KEYS);
                }
                if (!turn.isSettled()) {
                    return StepResult.WAIT;
                }
                return keys.nextSigningKey()
                                .filter(key -> isUnpublished(turn, key))
                                .isPresent()
                        ? new StepResult.Wait("The OIDC documents lack the new key. See the condition "
                                + ConditionTypes.VALID_OIDC_CONFIGURATION + ".")
                        : StepResult.go(Step.SWITCH_KEYS);
            }
            case SWITCH_KEYS -> {
                Instant known = task.stepBegan().plus(properties.issuerCacheTime());
                if (turn.rolledOut().get().settings().hasExternalIssuer()
                        && turn.now().isBefore(known)) {
                    return new StepResult.Wait("Verifiers outside the cluster have until %s to fetch the new key."
                            .formatted(known.truncatedTo(ChronoUnit.SECONDS)));
                }
                keys.switchSigningKey(turn.now());
                return StepResult.go(Step.SETTLE);
            }
            case SETTLE -> {
                if (keys.nextSigningKey().isPresent()) {
                    return StepResult.go(Step.SWITCH_KEYS);
                }
                if (!turn.isSettled()) {
                    return StepResult.WAIT;
                }
                Instant until = turn.now().plus(properties.signingKeyOverlap()).truncatedTo(ChronoUnit.SECONDS);
                keys.retireSigningKeys(until);
                return StepResult.done(
                        "Tokens are signed with the new key. Those of the old one are accepted until " + until + ".");
            }
            default -> throw task.hasNoSuchStep();
        }
    }

    /** hosted-cluster-service holds its finalizer on a cluster whose documents it publishes, and names their keys in an annotation. */
    private static boolean isUnpublished(OperationContext turn, PublicKey key) {
        String id = Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(Sha256.digest().digest(key.getEncoded()));
        return HostedClusters.of(turn.controlPlane())
                .map(name -> turn.client()
                        .resources(HostedCluster.class)
                        .inNamespace(name.getNamespace().orElseThrow())
                        .withName(name.getName())
                        .get())
                .filter(cluster -> cluster.hasFinalizer(Metadata.OIDC_FINALIZER))
                .filter(cluster -> Metadata.annotation(cluster, StatusAnnotations.OIDC_KEYS)
                        .filter(ids -> List.of(ids.split(",", -1)).contains(id))
                        .isEmpty())
                .isPresent();
    }
}
