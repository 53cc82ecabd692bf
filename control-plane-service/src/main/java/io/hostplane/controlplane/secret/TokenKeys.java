package io.hostplane.controlplane.secret;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.spec.UserKeys;
import io.hostplane.controlplane.configuration.SecretFile;
import io.hostplane.pki.Pem;
import java.security.KeyPair;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The keys with which the components sign and verify service-account tokens. */
public final class TokenKeys {
    private static final String SECRET = "kas-service-account-keys";
    public static final SecretFile SIGNING = new SecretFile(SECRET, "signing.key");
    public static final SecretFile VERIFYING = new SecretFile(SECRET, "verifying.pub");

    private TokenKeys() {}

    /** The user's key signs if there is one. The cluster's own key always verifies, so adding a user's key invalidates no token. */
    static Secret secret(String namespace, KeyMaterial own, Optional<Secret> provided, Instant now) {
        KeyPair signing = provided.map(UserKeys::signingKey).orElse(own.signingKey());
        String verifying = Stream.of(
                        Stream.of(signing.getPublic(), own.signingKey().getPublic()),
                        provided.stream().flatMap(secret -> UserKeys.oldPublicKeys(secret).stream()),
                        own.nextSigningKey().map(KeyPair::getPublic).stream(),
                        own.previousKeysAt(now).stream())
                .flatMap(keys -> keys)
                .map(Pem::write)
                .distinct()
                .collect(joining());
        return Secrets.of(namespace, SECRET, Map.of(SIGNING.entry(), Pem.write(signing), VERIFYING.entry(), verifying));
    }
}
