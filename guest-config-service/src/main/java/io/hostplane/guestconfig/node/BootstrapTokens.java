package io.hostplane.guestconfig.node;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.BootstrapToken;
import io.hostplane.api.contract.PoolRecord;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.Kind;
import io.hostplane.guestconfig.plan.Inputs;
import io.hostplane.guestconfig.plan.Plan;
import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Pem;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;

/**
 * Maintains a short-lived bootstrap token for each NodePool. It is stored in the guest, and in the control plane's
 * namespace for ignition-service.
 */
public record BootstrapTokens(Clock clock) {
    /** This annotation names the guest's Secret of the previous token, which a booting machine may still use. */
    private static final String PREVIOUS = "hostplane.io/previous-token";

    public void plan(Inputs inputs, Plan plan) {
        for (PoolRecord pool : inputs.controlPlaneObjects().pools()) {
            Optional<Secret> stored = inputs.published(Secret.class, BootstrapToken.secret(pool.name()));
            Optional<BootstrapToken> last = stored.flatMap(BootstrapTokens::read);
            Instant now = clock.instant();
            String server = inputs.endpoint().url();
            Optional<BootstrapToken> fresh =
                    last.filter(it -> renewal(it).isAfter(now) && cameWithAll(it, inputs.authority()));
            BootstrapToken token = fresh.map(it ->
                            new BootstrapToken(it.pool(), it.token(), it.expiration(), server, inputs.authority()))
                    .orElseGet(() -> BootstrapToken.generate(
                            pool.name(), now.plus(BootstrapToken.LIFETIME), server, inputs.authority()));
            Optional<String> previous = fresh.isPresent()
                    ? Metadata.annotation(stored.orElseThrow(), PREVIOUS)
                    : last.map(it -> it.toGuestSecret().getMetadata().getName());

            // The token is published first. If only the guest had it, the next reconciliation would generate another.
            Secret published = token.toSecret(inputs.controlPlaneObjects().namespace());
            previous.ifPresent(name -> published.getMetadata().getAnnotations().put(PREVIOUS, name));
            plan.add(new Plan.Publish(published));
            plan.apply((ObjectNode) Json.tree(token.toGuestSecret()));
            previous.ifPresent(name -> plan.add(new Plan.Retain(Kind.SECRET.named("kube-system", name))));
            plan.add(new Plan.Requeue(renewal(token)));
        }
    }

    /**
     * Whether the token was issued with all of these CAs. A new CA needs a new token, so that a node's token shows
     * which CAs the node trusts.
     */
    private static boolean cameWithAll(BootstrapToken token, String authorities) {
        try {
            return token.authority().equals(authorities)
                    || Pem.readCertificates(token.authority()).containsAll(Pem.readCertificates(authorities));
        } catch (InvalidPemException e) {
            return false;
        }
    }

    private static Instant renewal(BootstrapToken token) {
        return token.expires().minus(BootstrapToken.LIFETIME.dividedBy(2));
    }

    private static Optional<BootstrapToken> read(Secret stored) {
        try {
            return Optional.of(BootstrapToken.read(stored));
        } catch (IllegalArgumentException e) {
            // An unreadable token is simply replaced by a new one.
            return Optional.empty();
        }
    }
}
