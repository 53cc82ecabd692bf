package io.hostplane.client.kubeconfig;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.client.ClientException;
import io.hostplane.client.kubeconfig.Credentials.Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Supplier;

/** A user's present credentials. They are fetched anew when they expire, and after the server has refused them. */
final class Authentication {
    private static final Duration TOKEN_FILE_PERIOD = Duration.ofMinutes(1);

    private final Supplier<Credentials> source;
    private final boolean fromPlugin;
    private Credentials current;
    private boolean accepted;

    private Authentication(Supplier<Credentials> source, boolean fromPlugin) {
        this.source = source;
        this.fromPlugin = fromPlugin;
        this.current = source.get();
    }

    static Authentication of(
            Entry user, Supplier<Entry> renewedUser, Optional<String> token, Server server, Environment environment) {
        if (!server.hasTls()) {
            // Like kubectl, this sends no credentials over plain HTTP.
            return fixed(Optional.empty(), Optional.empty());
        }
        if (token.isPresent()) {
            return fixed(
                    token.map(it -> Credentials.bearer(it, complaint -> new ClientException("--token " + complaint))),
                    Optional.empty());
        }
        Optional<Certificate> certificate = certificate(user);
        Optional<ExecPlugin> plugin = Optional.of(user.part("exec"))
                .filter(Entry::exists)
                .map(exec -> new ExecPlugin(exec, server, environment));
        if (plugin.isPresent() && user.part("auth-provider").exists()) {
            throw user.wrong("has both exec and auth-provider. Remove one.");
        }
        if (certificate.isPresent()
                || user.part("auth-provider").exists()
                || authorization(user, renewedUser).isPresent()) {
            return new Authentication(
                    () -> new Credentials(
                            authorization(user, renewedUser),
                            certificate,
                            Instant.now().plus(TOKEN_FILE_PERIOD)),
                    false);
        }
        return new Authentication(
                plugin.orElseThrow(() ->
                        user.wrong("has no credentials. Log in to the management cluster, or give --token."))::run,
                true);
    }

    synchronized Credentials current() {
        if (Instant.now().isAfter(current.expiry())) {
            renew();
        }
        return current;
    }

    /** Returns the credentials that were fetched last, even if they have expired. */
    synchronized Credentials latest() {
        return current;
    }

    synchronized void noteAccepted() {
        accepted = true;
    }

    /**
     * Handles a 401, and returns whether to repeat the request. That helps only if the credentials expired while the connection was in
     * use.
     */
    synchronized boolean noteRefused(Credentials sent) {
        if (sent.equals(current)) {
            renew();
        }
        return accepted && !sent.equals(current);
    }

    /** Whether a later call of the plugin may bring another certificate. */
    synchronized boolean rotatesCertificates() {
        return fromPlugin && current.certificate().isPresent();
    }

    private void renew() {
        current = source.get();
    }

    private static Authentication fixed(Optional<String> authorization, Optional<Certificate> certificate) {
        return new Authentication(() -> new Credentials(authorization, certificate, Instant.MAX), false);
    }

    private static Optional<Certificate> certificate(Entry user) {
        return user.pem("client-certificate")
                .map(chain -> Certificate.read(
                        chain,
                        user.pem("client-key")
                                .orElseThrow(() -> user.wrong("has a client-certificate and no client-key. Add it.")),
                        user::wrong));
    }

    private static Optional<String> authorization(Entry user, Supplier<Entry> renewedUser) {
        Optional<String> token = token(user);
        Optional<String> basic = Optional.of(user.text("username").orElse("") + ":"
                        + user.text("password").orElse(""))
                .filter(pair -> !pair.equals(":"));
        if (token.isPresent() && basic.isPresent()) {
            throw user.wrong("has both a token and a username or password. Remove one.");
        }
        Optional<AuthProvider> provider =
                Optional.of(user.part("auth-provider")).filter(Entry::exists).map(AuthProvider::new);
        return token.map(it -> Credentials.bearer(it, user::wrong))
                .or(() -> basic.filter(pair -> !pair.startsWith(":"))
                        .map(pair -> "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8))))
                .or(() -> provider.map(it -> Credentials.bearer(it.token(renewedUser), user::wrong)));
    }

    /** Returns the user's token. The token file takes precedence as long as it holds one. */
    private static Optional<String> token(Entry user) {
        Optional<String> inline = user.text("token");
        try {
            return user.content("tokenFile").filter(text -> !text.isBlank()).or(() -> inline);
        } catch (ClientException e) {
            return Optional.of(inline.orElseThrow(() -> e));
        }
    }
}
