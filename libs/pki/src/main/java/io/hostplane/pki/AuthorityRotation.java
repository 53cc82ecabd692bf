package io.hostplane.pki;

import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Replaces a CA whose clients cannot be asked what they trust, such as copies of user data. After two thirds of the CA's
 * life its successor joins the bundle, and takes over when half of the remaining time has passed. Both times follow from
 * the certificates, so there is no other state to keep.
 *
 * @param name the common name of the CAs that are rotated, to which a successor's adds a suffix. Any other CA is a user's.
 */
public record AuthorityRotation(String name) {

    /**
     * A CA at some point of its rotation.
     *
     * @param signer its bundle is what clients are to trust, and holds the successor's certificate
     */
    public record State(Credential signer, Optional<Credential> successor) {}

    /** Returns the state after the steps that are due. */
    public State advance(State state, Pki pki, Instant now) {
        if (!isDue(state, now)) {
            return state;
        }
        return advance(
                state.successor().map(AuthorityRotation::alone).orElseGet(() -> withSuccessor(state.signer(), pki)),
                pki,
                now);
    }

    public boolean isDue(State state, Instant now) {
        return nextStepAt(state).filter(time -> !now.isBefore(time)).isPresent();
    }

    /** Returns when the next step is due, or empty for a CA that a user supplied. */
    public Optional<Instant> nextStepAt(State state) {
        return Optional.of(state.signer().certificate())
                .filter(this::rotates)
                .map(signer -> state.successor()
                        .map(Credential::certificate)
                        // A successor is short-lived if the lifetime of CAs has been lowered.
                        .map(next -> Collections.min(
                                List.of(takeOverAt(signer, Renewal.issuedAt(next)), Renewal.dueAt(next))))
                        .orElseGet(() -> Renewal.dueAt(signer)));
    }

    /** Returns until when a client that trusts only these CAs can verify the server. */
    public Instant trustedUntil(List<X509Certificate> bundle) {
        return Collections.max(bundle.stream()
                .map(authority -> rotates(authority) ? takeOverAt(authority, Renewal.dueAt(authority)) : end(authority))
                .toList());
    }

    private boolean rotates(X509Certificate authority) {
        return Pattern.compile("(^|,)CN=" + Pattern.quote(name) + "(-\\p{XDigit}{8})?(,|$)")
                .matcher(authority.getSubjectX500Principal().getName())
                .find();
    }

    private State withSuccessor(Credential signer, Pki pki) {
        // Some clients pick an issuer by its name alone.
        Credential next =
                pki.newAuthority(name + "-" + UUID.randomUUID().toString().substring(0, 8));
        List<X509Certificate> both = Stream.concat(signer.bundle().stream(), Stream.of(next.certificate()))
                .toList();
        return new State(new Credential(signer.key(), signer.certificate(), both), Optional.of(next));
    }

    private static State alone(Credential authority) {
        return new State(
                new Credential(authority.key(), authority.certificate(), List.of(authority.certificate())),
                Optional.empty());
    }

    private static Instant takeOverAt(X509Certificate signer, Instant successorMade) {
        return successorMade.plus(Duration.between(successorMade, end(signer)).dividedBy(2));
    }

    private static Instant end(X509Certificate certificate) {
        return certificate.getNotAfter().toInstant();
    }
}
