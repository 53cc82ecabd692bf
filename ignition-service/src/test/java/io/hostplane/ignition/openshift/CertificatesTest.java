package io.hostplane.ignition.openshift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.value.Host;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.KeyAlgorithm;
import io.hostplane.pki.Pki;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CertificatesTest {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
    private static final Duration YEAR = Duration.ofDays(365);

    private final Secret authority = at(START).newAuthority("cp");
    private final Secret usersAuthority = Secrets.ofCredential(
            "cp",
            Certificates.AUTHORITY,
            Pki.withDefaults(Clock.fixed(START, ZoneOffset.UTC)).newAuthority("theirs"));
    private final Certificates.Serving first = serving(authority, Optional.empty(), "a.test", 0);

    @Test
    void aCertificateIsLeftAloneUntilThirtyDaysRemain() {
        assertThat(first.renewAt()).contains(day(335));
        assertThat(again(authority, "A.test", 334)).isEqualTo(first);
        assertThat(again(authority, "a.test", 336).renewAt()).contains(day(336 + 335));
    }

    @Test
    void aNewAddressGetsANewCertificate() throws CertificateParsingException {
        assertThat(certificate(first.secret()).getSubjectAlternativeNames()).containsExactly(List.of(2, "a.test"));
        assertThat(certificate(again(authority, "192.0.2.7", 1).secret()).getSubjectAlternativeNames())
                .containsExactly(List.of(7, "192.0.2.7"));
    }

    @Test
    void aNewAuthorityOfTheSameNameGetsANewCertificate() {
        Secret other = at(START).newAuthority("cp");

        X509Certificate issued = certificate(again(other, "a.test", 1).secret());

        assertThatNoException()
                .isThrownBy(() -> issued.verify(certificate(other).getPublicKey()));
    }

    @Test
    void aDamagedCertificateIsReplaced() {
        Secret damaged = Secrets.of("cp", Certificates.SERVING, Map.of("tls.crt", "text"));

        assertThat(Secrets.findCredential(
                        serving(authority, Optional.of(damaged), "a.test", 1).secret()))
                .isPresent();
    }

    @Test
    void aCertificateThatEndsWithItsAuthorityIsNotIssuedOverAndOver() {
        Certificates.Serving last = again(usersAuthority, "a.test", 3640);

        assertThat(last.renewAt()).isEmpty();
        assertThat(serving(usersAuthority, Optional.of(last.secret()), "a.test", 3645))
                .isEqualTo(last);
    }

    @Test
    void aShortLifetimeHasAShorterMargin() {
        Duration lifetime = Duration.ofDays(3);
        Certificates brief = new Certificates(
                new Pki(Clock.fixed(START, ZoneOffset.UTC), KeyAlgorithm.ECDSA_P256, YEAR, lifetime), lifetime);

        assertThat(brief.serving(authority, Optional.empty(), hosts("a.test"), START)
                        .renewAt())
                .contains(day(2));
    }

    @Test
    void anAuthorityThatCannotSignIsNamedAndNotReplaced() {
        Secret damaged = Secrets.of("cp", Certificates.AUTHORITY, Map.of("tls.crt", "text"));

        assertThatThrownBy(() -> again(damaged, "a.test", 1))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("Secret cp/ignition-server-ca-cert");
        assertThat(at(day(3651)).rotation(usersAuthority, day(3651))).isEmpty();
        assertThatThrownBy(() -> again(usersAuthority, "a.test", 3651)).hasMessageContaining("has expired");
    }

    @Test
    void theNextReconciliationIsDueWithTheRotationIfThatComesFirst() {
        assertThat(again(authority, "a.test", 2400).renewAt().orElseThrow()).isBetween(day(2433), day(2434));
    }

    private Certificates.Serving again(Secret signer, String host, int day) {
        return serving(signer, Optional.of(first.secret()), host, day);
    }

    private static Certificates.Serving serving(Secret signer, Optional<Secret> existing, String host, int day) {
        return at(day(day)).serving(signer, existing, hosts(host), day(day));
    }

    private static List<Host> hosts(String host) {
        return List.of(Host.parse(host).orElseThrow());
    }

    private static Certificates at(Instant now) {
        return new Certificates(Pki.withDefaults(Clock.fixed(now, ZoneOffset.UTC)), YEAR);
    }

    private static Instant day(int number) {
        return START.plus(Duration.ofDays(number));
    }

    private static X509Certificate certificate(Secret secret) {
        return Secrets.findCredential(secret).orElseThrow().certificate();
    }
}
