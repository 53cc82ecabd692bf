package io.hostplane.pki;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class RenewalTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final Pki PKI = pki(KeyAlgorithm.ECDSA_P256, 3650);
    private static final Credential CA = PKI.newAuthority("ca");
    private static final Identity SERVER = Identity.server("server", List.of("api.example", "10.0.0.1", "fd00::1"));
    private static final Credential LEAF = PKI.issue(SERVER, CA);

    private static Pki pki(KeyAlgorithm algorithm, int authorityDays) {
        return new Pki(
                Clock.fixed(NOW, ZoneOffset.UTC), algorithm, Duration.ofDays(authorityDays), Duration.ofDays(90));
    }

    @Test
    void anotherSpellingOrOrderOfTheSameNamesIsNoReason() {
        Identity respelt =
                Identity.server("server", List.of("FD00:0:0:0:0:0:0:1", "API.example", "10.0.0.1", "10.0.0.1"));

        assertThat(Renewal.isDue(Credential.read(LEAF.certificatePem(), LEAF.keyPem()), respelt, CA, NOW))
                .isFalse();
    }

    @Test
    void otherNamesOrUsesAre() {
        assertThat(List.of(
                        Identity.server("server", List.of("api.example", "10.0.0.1")),
                        Identity.server("server", List.of("api.example", "10.0.0.1", "fd00::1", "more.example")),
                        Identity.server("Server", SERVER.hosts()),
                        Identity.peer("server", SERVER.hosts()),
                        new Identity("server", List.of("group"), SERVER.hosts(), false)))
                .allMatch(identity -> Renewal.isDue(LEAF, identity, CA, NOW));
    }

    @Test
    void soIsAnotherCaOfTheSameName() {
        assertThat(Renewal.isDue(LEAF, SERVER, PKI.newAuthority("ca"), NOW)).isTrue();
    }

    @Test
    void soIsTwoThirdsOfItsLife() {
        Instant due = NOW.plus(Duration.ofDays(60));

        assertThat(Renewal.isDue(LEAF, SERVER, CA, due.minusSeconds(1))).isFalse();
        assertThat(Renewal.isDue(LEAF, SERVER, CA, due)).isTrue();
    }

    @Test
    void aLeafEndsWithItsCaAndIsThenNotIssuedAgainAndAgain() {
        Credential shortLived = pki(KeyAlgorithm.ECDSA_P256, 30).newAuthority("ca");
        Credential leaf = PKI.issue(SERVER, shortLived);

        assertThat(leaf.certificate().getNotAfter())
                .isEqualTo(shortLived.certificate().getNotAfter());
        assertThat(Renewal.isDue(leaf, SERVER, shortLived, NOW.plus(Duration.ofDays(29))))
                .isFalse();
    }

    @Test
    void keysAreEcdsaUnlessRsaIsAskedFor() {
        Credential rsa = pki(KeyAlgorithm.RSA_2048, 3650).issue(SERVER, CA);

        assertThat(Pki.withDefaults(Clock.systemUTC()).newKey().getPublic().getAlgorithm())
                .isEqualTo("EC");
        assertThat(PKI.newRsaKey().getPublic().getAlgorithm()).isEqualTo("RSA");
        assertThat(rsa.certificate().getPublicKey().getAlgorithm()).isEqualTo("RSA");
        assertThat(Renewal.isDue(rsa, SERVER, CA, NOW)).isFalse();
    }

    @Property(seed = "2", tries = 50)
    void aFreshLeafIsNeverDueWhateverItsName(
            @ForAll @CharRange(from = ' ', to = '~') @StringLength(min = 1, max = 40) String name) {
        Identity identity = Identity.client(name, "#" + name);

        assertThat(Renewal.isDue(PKI.issue(identity, CA), identity, CA, NOW)).isFalse();
    }
}
