package io.hostplane.support.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pki;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.time.Clock;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Issues the tokens that docker-registry verifies: for alice to any repository, and for anybody to those in public/. */
record TokenService(Credential signer) implements HttpHandler {
    private static final Pattern QUERY = Pattern.compile("scope=repository:(.+):pull&service=(.+)");

    static TokenService under(Credential authority) {
        return new TokenService(Pki.withDefaults(Clock.systemUTC())
                .issue(Identity.server("tokens", List.of("tokens.test")), authority));
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        Matcher query = QUERY.matcher(exchange.getRequestURI().getQuery());
        String login = exchange.getRequestHeaders().getFirst("Authorization");
        if (!query.matches() || (login != null && !login.equals(Front.basic("alice")))) {
            Front.reply(exchange, 401, new byte[0]);
            return;
        }
        boolean allowed = login != null || query.group(1).startsWith("public/");
        String claims = """
                {"iss": "tokens", "aud": "%s", "exp": %d, "access": [{"type": "repository", "name": "%s", "actions": [%s]}]}
                """.formatted(
                        query.group(2),
                        Instant.now().plusSeconds(600).getEpochSecond(),
                        query.group(1),
                        allowed ? "\"pull\"" : "");
        // Services may use either name.
        String field = login == null ? "access_token" : "token";
        Front.reply(
                exchange, 200, "{\"%s\": \"%s\"}".formatted(field, sign(claims)).getBytes(UTF_8));
    }

    private String sign(String claims) {
        try {
            String header = "{\"typ\": \"JWT\", \"alg\": \"ES256\", \"x5c\": [\"%s\"]}"
                    .formatted(Base64.getEncoder()
                            .encodeToString(signer.certificate().getEncoded()));
            String content = encode(header.getBytes(UTF_8)) + "." + encode(claims.getBytes(UTF_8));
            Signature signature = Signature.getInstance("SHA256withECDSAinP1363Format");
            signature.initSign(signer.key().getPrivate());
            signature.update(content.getBytes(UTF_8));
            return content + "." + encode(signature.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
