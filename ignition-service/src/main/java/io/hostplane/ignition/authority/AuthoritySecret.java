package io.hostplane.ignition.authority;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.AuthorityRotation;
import io.hostplane.pki.Credential;
import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Pki;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The Secret of an Ignition CA. During a rotation {@code tls.crt} holds both CAs and {@code next.key} the successor's key.
 * Each step is one write, so a crash leaves nothing half done. Its methods throw a {@link Problem} if it holds no CA.
 *
 * @param remedy the sentence that ends such a problem
 */
public record AuthoritySecret(Secret secret, AuthorityRotation rotation, String remedy) {
    public static final String NEXT_KEY = "next.key";

    /** The CA that signs now. Its bundle is what user data pins. */
    public Credential signer(Instant now) {
        Credential signer = state().signer();
        if (!now.isBefore(signer.certificate().getNotAfter().toInstant())) {
            throw problem("holds a CA that has expired");
        }
        return signer;
    }

    /** When the rotation's next step is due. It is empty for a user's own CA, which is not rotated. */
    public Optional<Instant> nextStepAt() {
        return rotation.nextStepAt(state());
    }

    public boolean isDue(Instant now) {
        return rotation.isDue(state(), now);
    }

    /** The merge patch for the steps that are due. It meets a conflict if the Secret has changed, so no key is overwritten. */
    public ObjectNode advance(Pki pki, Instant now) {
        AuthorityRotation.State next = rotation.advance(state(), pki, now);
        Map<String, String> entries = new HashMap<>(Map.of(
                Secrets.CERTIFICATE,
                next.signer().bundlePem(),
                Secrets.KEY,
                next.signer().keyPem()));
        next.successor().ifPresent(successor -> entries.put(NEXT_KEY, successor.keyPem()));

        ObjectNode patch = JsonNodeFactory.instance.objectNode();
        patch.putObject("metadata").put("resourceVersion", secret.getMetadata().getResourceVersion());
        ObjectNode data = patch.putObject("data").putNull(NEXT_KEY);
        Secrets.of(secret.getMetadata().getNamespace(), secret.getMetadata().getName(), entries)
                .getData()
                .forEach(data::put);
        return patch;
    }

    private AuthorityRotation.State state() {
        Credential signer;
        try {
            signer = Secrets.credential(secret);
        } catch (InvalidPemException e) {
            throw problem(String.valueOf(e.getMessage()));
        }
        if (!signer.isAuthority()) {
            throw problem("holds a certificate that is not a CA's");
        }
        return new AuthorityRotation.State(
                signer, Secrets.text(secret, NEXT_KEY).flatMap(key -> successor(signer, key)));
    }

    /** A key without its certificate is left from a rotation whose CA was replaced by hand. */
    private static Optional<Credential> successor(Credential signer, String key) {
        try {
            return Optional.of(Credential.read(signer.bundlePem(), key));
        } catch (InvalidPemException e) {
            return Optional.empty();
        }
    }

    private Problem problem(String fault) {
        return Problem.invalid("%s %s. %s".formatted(Metadata.describe(secret), fault, remedy));
    }
}
