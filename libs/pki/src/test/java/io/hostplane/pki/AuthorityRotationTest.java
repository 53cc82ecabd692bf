package io.hostplane.pki;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.pki.AuthorityRotation.State;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class AuthorityRotationTest {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
    private static final int TEN_YEARS = 3650;

    private final AuthorityRotation rotation = new AuthorityRotation("ours");
    private final State first = new State(pki(0, TEN_YEARS).newAuthority("ours"), Optional.empty());

    @Test
    void overThirtyYearsEveryBundleVerifiesTheServerForSixHundredDays() {
        TreeMap<Integer, List<X509Certificate>> bundles = new TreeMap<>();
        State state = first;
        for (int day = 0; day < 3 * TEN_YEARS; day += 10) {
            state = advance(state, day);
            X509Certificate signer = state.signer().certificate();
            bundles.put(day, state.signer().bundle());

            assertThat(bundles.tailMap(day - 600).values()).allMatch(bundle -> bundle.contains(signer));
            assertThat(signer.getNotAfter().toInstant()).isAfter(day(day + 600));
            assertThat(rotation.trustedUntil(state.signer().bundle())).isAfter(day(day + 600));
            assertThat(state.signer().bundle()).hasSizeLessThan(3);
        }
    }

    @Test
    void theOldAuthorityIsDroppedWhenItsBundleWasSaidToEnd() {
        Instant end = rotation.trustedUntil(first.signer().bundle());
        State both = advance(first, 2434);

        assertThat(advance(first, 2433)).isSameAs(first);
        assertThat(end).isBetween(day(3041), day(3042));
        assertThat(advance(both, 3041)).isSameAs(both);
        assertThat(advance(both, 3042).signer().bundle())
                .containsExactly(both.successor().orElseThrow().certificate());
    }

    @Test
    void aLateRotationStillOverlapsAndAnExpiredAuthorityIsReplacedAtOnce() {
        State late = advance(first, 3640);

        assertThat(late.signer().certificate()).isEqualTo(first.signer().certificate());
        assertThat(rotation.nextStepAt(late)).contains(day(3645));
        assertThat(List.of(advance(first, 3651), advance(late, 9000)))
                .allSatisfy(state -> assertThat(state.signer().bundle())
                        .hasSize(1)
                        .doesNotContainAnyElementsOf(late.signer().bundle()));
    }

    @Test
    void aShortLivedSuccessorTakesOverBeforeItExpires() {
        assertThat(rotation.nextStepAt(rotation.advance(first, pki(2434, 90), day(2434))))
                .contains(day(2434 + 60));
    }

    @Test
    void aUsersAuthorityIsLeftAlone() {
        State theirs = new State(pki(0, TEN_YEARS).newAuthority("ours-too"), Optional.empty());

        assertThat(advance(theirs, 3649)).isSameAs(theirs);
        assertThat(rotation.trustedUntil(theirs.signer().bundle())).isEqualTo(day(TEN_YEARS));
    }

    private State advance(State state, int day) {
        return rotation.advance(state, pki(day, TEN_YEARS), day(day));
    }

    private static Pki pki(int day, int lifetime) {
        return new Pki(
                Clock.fixed(day(day), ZoneOffset.UTC),
                KeyAlgorithm.ECDSA_P256,
                Duration.ofDays(lifetime),
                Duration.ofDays(1));
    }

    private static Instant day(int number) {
        return START.plus(Duration.ofDays(number));
    }
}
