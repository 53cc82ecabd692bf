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
record SigningKeyRotation(Pki pki, OperationProperties properties) implements Procedure {

    @Override
    public Operation operation() {
        return Operation.ROTATE_SIGNING_KEY;
    }

    @Override
    public Step firstStep() {
        return Step.MAKE_KEYS;
    }

    @Override
    public Next advance(Turn turn, Task task) {
        if (turn.rolledOut().isEmpty()) {
            return Next.WAIT;
        }
        Rotations keys = turn.rotations();
        switch (task.step()) {
            case MAKE_KEYS -> {
                if (turn.rolledOut().get().settings().signingKeySecret().isPresent()) {
                    return Next.refuse(
                            "Tokens are signed with the key of spec.serviceAccountSigningKey. Replace it in that Secret, and keep its public key there as %s."
                                    .formatted(Names.OLD_PUBLIC_KEY));
                }
                keys.addSigningKey(pki);
                return Next.go(Step.PUBLISH_KEYS);
            }
            case PUBLISH_KEYS -> {
                // Here and below: a Secret that was lost may have come back as it was a step earlier.
                if (keys.nextSigningKey().isEmpty()) {
                    return Next.go(Step.MAKE_KEYS);
                }
                if (!turn.isSettled()) {
                    return Next.WAIT;
                }
                return keys.nextSigningKey()
                                .filter(key -> isUnpublished(turn, key))
                                .isPresent()
                        ? new Next.Wait("The OIDC documents lack the new key. See the condition "
                                + ConditionTypes.VALID_OIDC_CONFIGURATION + ".")
                        : Next.go(Step.SWITCH_KEYS);
            }
            case SWITCH_KEYS -> {
                Instant known = task.stepBegan().plus(properties.issuerCacheTime());
                if (turn.rolledOut().get().settings().hasExternalIssuer()
                        && turn.now().isBefore(known)) {
                    return new Next.Wait("Verifiers outside the cluster have until %s to fetch the new key."
                            .formatted(known.truncatedTo(ChronoUnit.SECONDS)));
                }
                keys.switchSigningKey(turn.now());
                return Next.go(Step.SETTLE);
            }
            case SETTLE -> {
                if (keys.nextSigningKey().isPresent()) {
                    return Next.go(Step.SWITCH_KEYS);
                }
                if (!turn.isSettled()) {
                    return Next.WAIT;
                }
                Instant until = turn.now().plus(properties.signingKeyOverlap()).truncatedTo(ChronoUnit.SECONDS);
                keys.retireSigningKeys(until);
                return Next.done(
                        "Tokens are signed with the new key. Those of the old one are accepted until " + until + ".");
            }
            default -> throw task.hasNoSuchStep();
        }
    }

    /** hosted-cluster-service holds its finalizer on a cluster whose documents it publishes, and names their keys in an annotation. */
    private static boolean isUnpublished(Turn turn, PublicKey key) {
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
