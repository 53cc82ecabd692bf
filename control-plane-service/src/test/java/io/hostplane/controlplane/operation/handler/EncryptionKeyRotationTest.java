package io.hostplane.controlplane.operation.handler;

import static io.hostplane.api.Operation.ROTATE_ENCRYPTION_KEY;
import static io.hostplane.controlplane.operation.handler.Scenario.NOON;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.StatusAnnotations;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.operation.state.Step;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EncryptionKeyRotationTest {
    private static final Effect<?> REWRITE = new Effect.RewriteSecrets(NOON);

    private final Scenario cluster = new Scenario();

    @Test
    void everyApiServerReadsTheNewKeyBeforeAnyWritesWithIt() {
        cluster.given(next -> next.encryptedWith = "old").activeKey = Optional.of("new");
        cluster.expect(ROTATE_ENCRYPTION_KEY, Step.PUBLISH_KEYS);
        assertThat(cluster.target().writingKey()).isEmpty();
        assertThat(cluster.state.encryptedWith()).isEqualTo("old");
        cluster.expect(ROTATE_ENCRYPTION_KEY, Step.SWITCH_KEYS);
        assertThat(cluster.target().writingKey()).isEqualTo("new");
        assertThat(cluster.state.encryptedWith()).isEmpty();
        cluster.expect(ROTATE_ENCRYPTION_KEY, Step.REWRITE_SECRETS)
                .expect(ROTATE_ENCRYPTION_KEY, Step.DROP_KEYS, REWRITE);
        assertThat(cluster.state.encryptedWith()).isEqualTo("new");
        cluster.expectDone(ROTATE_ENCRYPTION_KEY, "Every Secret is encrypted with the cluster's own key.");
        assertThat(cluster.reconcile().state.tasks()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"PUBLISH_KEYS", "SWITCH_KEYS", "DROP_KEYS"})
    void waitsForTheNewApiServersAndForTheOldOnesToEnd(Step step) {
        cluster.at(ROTATE_ENCRYPTION_KEY, "new", step)
                .rolling(Component.API_SERVER)
                .expect(ROTATE_ENCRYPTION_KEY, step);
        cluster.draining = true;
        cluster.settle().expect(ROTATE_ENCRYPTION_KEY, step);
        assertThat(cluster.message(ROTATE_ENCRYPTION_KEY)).endsWith("An old API server has yet to end.");
    }

    @Test
    void noKeyIsDroppedUntilEverySecretIsRewritten() {
        cluster.at(ROTATE_ENCRYPTION_KEY, "new", Step.REWRITE_SECRETS)
                .expectFailure(ROTATE_ENCRYPTION_KEY, Effect.RewriteSecrets.class);
        cluster.answer(Effect.RewriteSecrets.class, false).expect(ROTATE_ENCRYPTION_KEY, Step.REWRITE_SECRETS, REWRITE);
        cluster.rolledOut = false;
        cluster.expect(ROTATE_ENCRYPTION_KEY, Step.REWRITE_SECRETS);
        assertThat(cluster.state.encryptedWith()).isEmpty();
    }

    @Test
    void aThirdKeyStartsTheRotationAgain() {
        cluster.activeKey = Optional.of("third");
        cluster.at(ROTATE_ENCRYPTION_KEY, "new", Step.REWRITE_SECRETS).expect(ROTATE_ENCRYPTION_KEY, Step.PUBLISH_KEYS);
        assertThat(cluster.state.handled()).containsEntry(ROTATE_ENCRYPTION_KEY, "third");
    }

    @Test
    void namesTheSecretOfAUsersKey() {
        cluster.at(ROTATE_ENCRYPTION_KEY, "new my-key", Step.DROP_KEYS)
                .expectDone(
                        ROTATE_ENCRYPTION_KEY,
                        "All are encrypted with the key in Secret my-key. Earlier keys may be deleted, once spec.secretEncryption no longer names them.");
        assertThat(cluster.report().annotations()).containsEntry(StatusAnnotations.ENCRYPTION_KEY, "my-key");
    }

    @Test
    void aClusterThatIsStillStartingHasNoRotation() {
        cluster.activeKey = Optional.of("new");
        cluster.given(next -> next.releases = null)
                .starting(Component.API_SERVER)
                .reconcile();
        assertThat(cluster.report().verdicts()).isEmpty();
    }
}
