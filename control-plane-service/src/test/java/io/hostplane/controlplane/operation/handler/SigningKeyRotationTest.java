package io.hostplane.controlplane.operation.handler;

import static io.hostplane.api.Operation.ROTATE_SIGNING_KEY;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.Reasons;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.pki.Sha256;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.security.PublicKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SigningKeyRotationTest {
    private static final PublicKey KEY = newKey();

    private final Scenario cluster = new Scenario();

    @Test
    void theOldKeyVerifiesForADayAfterTheNewOneSigns() {
        cluster.ask(ROTATE_SIGNING_KEY, "1").expect(ROTATE_SIGNING_KEY, Step.MAKE_KEYS);
        cluster.expect(ROTATE_SIGNING_KEY, Step.PUBLISH_KEYS, new Effect.AddSigningKey());
        cluster.nextSigningKey = Optional.of(KEY);
        cluster.rolling(Component.API_SERVER).expect(ROTATE_SIGNING_KEY, Step.PUBLISH_KEYS);
        cluster.settle().expect(ROTATE_SIGNING_KEY, Step.SWITCH_KEYS);
        cluster.expect(ROTATE_SIGNING_KEY, Step.SETTLE, new Effect.SwitchSigningKey());
        cluster.nextSigningKey = Optional.empty();
        cluster.rolling(Component.API_SERVER).expect(ROTATE_SIGNING_KEY, Step.SETTLE);
        cluster.settle()
                .expectDone(
                        ROTATE_SIGNING_KEY,
                        "Tokens are signed with the new key. Those of the old one are accepted until 2030-01-02T12:00:00Z.",
                        new Effect.RetireSigningKeys(Instant.parse("2030-01-02T12:00:00Z")));
    }

    @Test
    void waitsUntilTheOidcDocumentsHaveTheNewKey() {
        cluster.nextSigningKey = Optional.of(KEY);
        cluster.publishedKeyIds = Optional.of(List.of("old"));
        cluster.at(ROTATE_SIGNING_KEY, "1", Step.PUBLISH_KEYS).expect(ROTATE_SIGNING_KEY, Step.PUBLISH_KEYS);
        assertThat(cluster.message(ROTATE_SIGNING_KEY)).contains("The OIDC documents lack the new key.");

        String id = Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(Sha256.digest().digest(KEY.getEncoded()));
        cluster.publishedKeyIds = Optional.of(List.of("old", id));
        cluster.expect(ROTATE_SIGNING_KEY, Step.SWITCH_KEYS);
    }

    @Test
    void givesOutsideVerifiersTimeToFetchTheNewKey() {
        Scenario external =
                new Scenario("{issuerURL: 'https://issuer.example'}").at(ROTATE_SIGNING_KEY, "1", Step.SWITCH_KEYS);
        external.after(Duration.ofSeconds(899)).expect(ROTATE_SIGNING_KEY, Step.SWITCH_KEYS);
        assertThat(external.message(ROTATE_SIGNING_KEY)).contains("until 2030-01-01T12:15:00Z");
        external.after(Duration.ofMinutes(15)).expect(ROTATE_SIGNING_KEY, Step.SETTLE, new Effect.SwitchSigningKey());
    }

    @Test
    void refusesToReplaceTheUsersOwnKey() {
        Scenario own = new Scenario("{serviceAccountSigningKey: {name: mine}}")
                .at(ROTATE_SIGNING_KEY, "1", Step.MAKE_KEYS)
                .reconcile();
        assertThat(own.verdict(ROTATE_SIGNING_KEY.condition()).reason()).isEqualTo(Reasons.REFUSED);
        assertThat(own.message(ROTATE_SIGNING_KEY)).contains("spec.serviceAccountSigningKey");
        assertThat(own.effects).isEmpty();
    }

    @Test
    void goesBackAStepIfItsSecretHasComeBackOlder() {
        cluster.at(ROTATE_SIGNING_KEY, "1", Step.PUBLISH_KEYS).expect(ROTATE_SIGNING_KEY, Step.MAKE_KEYS);
        cluster.nextSigningKey = Optional.of(KEY);
        cluster.at(ROTATE_SIGNING_KEY, "1", Step.SETTLE).expect(ROTATE_SIGNING_KEY, Step.SWITCH_KEYS);
    }

    @Test
    void doesNotEndUnlessTheOldKeysEndIsStored() {
        cluster.at(ROTATE_SIGNING_KEY, "1", Step.SETTLE)
                .expectFailure(ROTATE_SIGNING_KEY, Effect.RetireSigningKeys.class);
    }

    @Test
    void writesNothingWhileTheControlPlaneIsBlocked() {
        cluster.rolledOut = false;
        cluster.at(ROTATE_SIGNING_KEY, "1", Step.MAKE_KEYS).expect(ROTATE_SIGNING_KEY, Step.MAKE_KEYS);
    }

    private static PublicKey newKey() {
        try {
            return KeyPairGenerator.getInstance("EC").generateKeyPair().getPublic();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
