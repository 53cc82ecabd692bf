package io.hostplane.controlplane.operation.handler;

import static io.hostplane.api.Operation.REVOKE_KUBECONFIG;
import static io.hostplane.controlplane.operation.handler.Scenario.NOON;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.spec.Safeguards;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class KubeconfigRevocationTest {
    private static final long TIME = NOON.toEpochMilli();
    private static final Safeguards REVOKED = Safeguards.ALL.withRevocation(TIME);
    private static final Map<String, String> NOTES = Map.of("revokedAt", Long.toString(TIME));

    private final Scenario cluster = new Scenario();

    @Test
    void endsOnceTheKubeconfigIsInTheNewGroup() {
        cluster.ask(REVOKE_KUBECONFIG, "1")
                .expect(REVOKE_KUBECONFIG, Step.ASSESS)
                .expect(REVOKE_KUBECONFIG, Step.REBIND_ADMIN);
        cluster.expectFailure(REVOKE_KUBECONFIG, Effect.StoreSafeguards.class);
        cluster.expect(REVOKE_KUBECONFIG, Step.PUBLISH_ADMIN, new Effect.StoreSafeguards(REVOKED));
        cluster.safeguards = Optional.of(REVOKED);
        cluster.expect(REVOKE_KUBECONFIG, Step.PUBLISH_ADMIN);
        cluster.admin = REVOKED.admin();
        cluster.expectDone(
                REVOKE_KUBECONFIG, "Earlier admin kubeconfigs have no rights any more. Fetch the kubeconfig again.");
    }

    @Test
    void choosesALaterGroupEvenIfTheClockIsBehind() {
        cluster.safeguards = Optional.of(Safeguards.ALL.withRevocation(TIME + 500));
        cluster.at(REVOKE_KUBECONFIG, "1", Step.ASSESS).expect(REVOKE_KUBECONFIG, Step.REBIND_ADMIN);
        assertThat(cluster.notes(REVOKE_KUBECONFIG)).containsEntry("revokedAt", Long.toString(TIME + 501));
    }

    @Test
    void revokesAgainIfAnOlderRootCaHasComeBack() {
        cluster.at(REVOKE_KUBECONFIG, "1", Step.PUBLISH_ADMIN, NOTES).expect(REVOKE_KUBECONFIG, Step.REBIND_ADMIN);
    }

    @Test
    void waitsForTheFirstRollout() {
        cluster.safeguards = Optional.empty();
        cluster.at(REVOKE_KUBECONFIG, "1", Step.ASSESS).expect(REVOKE_KUBECONFIG, Step.ASSESS);
        assertThat(cluster.message(REVOKE_KUBECONFIG)).endsWith("The cluster's settings must be accepted once first.");
    }

    @Test
    void warnsOfKubeconfigsThatItCannotRevoke() {
        cluster.safeguards = Optional.of(REVOKED);
        cluster.admin = REVOKED.admin();
        cluster.mastersPublished = true;
        cluster.at(REVOKE_KUBECONFIG, "1", Step.PUBLISH_ADMIN, NOTES).reconcile();
        assertThat(cluster.message(REVOKE_KUBECONFIG)).contains("are in system:masters and still work");
    }
}
