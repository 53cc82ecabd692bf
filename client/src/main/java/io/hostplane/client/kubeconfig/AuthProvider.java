package io.hostplane.client.kubeconfig;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Supplier;

/** A user's {@code auth-provider}. kubectl still supports only {@code oidc}. */
record AuthProvider(Entry entry) {
    /** kubectl renews a token that has less than this time left. */
    private static final Duration MARGIN = Duration.ofSeconds(10);

    AuthProvider {
        String name = entry.text("name").orElse("");
        if (!name.equals("oidc")) {
            throw entry.wrong("is '%s', which kubectl does not have either. Use an exec plugin.".formatted(name));
        }
        Entry config = entry.part("config");
        if (config.text("idp-issuer-url").isEmpty() || config.text("client-id").isEmpty()) {
            throw config.wrong("needs idp-issuer-url and client-id.");
        }
    }

    /** Returns a valid token. The supplier renews an expired one, and returns the user's entry as it is stored afterwards. */
    String token(Supplier<Entry> renewedUser) {
        return validToken(entry)
                .or(() -> entry.part("config")
                        .text("refresh-token")
                        .flatMap(unused -> validToken(renewedUser.get().part("auth-provider"))))
                .orElseThrow(
                        () -> entry.wrong(
                                "has no id-token that is still valid. A renewal takes a valid refresh-token, and kubectl on the PATH. Log in again."));
    }

    private static Optional<String> validToken(Entry provider) {
        return provider.part("config")
                .text("id-token")
                .filter(token -> expiry(token).isAfter(Instant.now().plus(MARGIN)));
    }

    private static Instant expiry(String token) {
        String[] parts = token.split("\\.", -1);
        try {
            return parts.length != 3
                    ? Instant.MIN
                    : Instant.ofEpochSecond(new ObjectMapper()
                            .readTree(Base64.getUrlDecoder().decode(parts[1]))
                            .path("exp")
                            .asLong());
        } catch (IOException | IllegalArgumentException e) {
            return Instant.MIN;
        }
    }
}
