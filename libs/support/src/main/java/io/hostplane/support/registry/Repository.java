package io.hostplane.support.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.util.unit.DataSize;

/** One repository of a registry, as one set of credentials sees it. What is asked for by digest is checked against it. */
final class Repository {
    private static final String ANYTHING = "*/*";
    private static final int MAX_TOKEN_REPLY = 64 << 10;
    private static final Pattern PARAMETER = Pattern.compile("(\\w++)=(?:\"([^\"]*+)\"|([^\\s,]++))");
    private static final Pattern TOKEN = Pattern.compile("\\p{Graph}+");

    private final Https https;
    private final ImageName name;
    private final Optional<String> login;
    private final int maxFileSize;
    private Optional<String> authorization = Optional.empty();

    Repository(Https https, ImageSource source, DataSize maxFileSize) {
        this.https = https;
        name = source.name();
        login = source.login().map(BasicAuth::basic);
        this.maxFileSize = (int) Math.min(maxFileSize.toBytes(), Integer.MAX_VALUE);
    }

    /** The manifest of the image that the source names. */
    byte[] manifest() throws IOException {
        Optional<Digest> digest = name.digest();
        return digest.isPresent() ? manifest(digest.get()) : manifest(name.reference());
    }

    byte[] manifest(Digest digest) throws IOException {
        return digest.verified(manifest(digest.text()));
    }

    byte[] config(Digest digest) throws IOException {
        return digest.verified(whole(blob(digest), "its configuration is"));
    }

    /** The caller checks the digest. */
    InputStream blob(Digest digest) throws IOException {
        return open(name.url("blobs", digest.text()), ANYTHING);
    }

    private byte[] manifest(String reference) throws IOException {
        return whole(open(name.url("manifests", reference), ImageManifest.MEDIA_TYPES), "its manifest is");
    }

    private byte[] whole(InputStream body, String what) throws IOException {
        try (body) {
            byte[] content = body.readNBytes(maxFileSize);
            if (body.read() >= 0) {
                // This failure is not cached for the image, since no digest has shown that this is its content.
                throw LookupFailure.unavailable(
                        LookupFailure.tooLarge(what, "max-file-size").message());
            }
            return content;
        }
    }

    /** Any request may be challenged, since a token can expire during a download. */
    private InputStream open(URI url, String accept) throws IOException {
        Https.Reply reply = https.get(url, accept, authorization);
        if (reply.status() == 401 && !reply.foreign()) {
            reply.close();
            authorization = Optional.of(answer(url, reply.headers("WWW-Authenticate")));
            reply = https.get(url, accept, authorization);
        }
        if (reply.status() == 404) {
            reply.close();
            throw LookupFailure.unavailable(
                    "the registry does not have it. Check the name, or push or mirror the image.");
        }
        return accepted(reply);
    }

    private String answer(URI url, List<String> challenges) throws IOException {
        for (String challenge : challenges) {
            if (challenge.toLowerCase(Locale.ROOT).startsWith("bearer ")) {
                return "Bearer " + token(tokenUrl(url, challenge));
            }
        }
        return login.orElseThrow(this::denied);
    }

    /** Asks to pull from this repository and for nothing more, whatever scope the challenge suggests. */
    private URI tokenUrl(URI url, String challenge) {
        Map<String, String> parameters = new HashMap<>();
        PARAMETER
                .matcher(challenge)
                .results()
                .forEach(found -> parameters.putIfAbsent(
                        found.group(1).toLowerCase(Locale.ROOT), requireNonNullElse(found.group(2), found.group(3))));
        URI realm = Https.follow(url, parameters.getOrDefault("realm", ""));
        String query = "scope=" + URLEncoder.encode("repository:" + name.repository() + ":pull", UTF_8);
        if (parameters.containsKey("service")) {
            query += "&service=" + URLEncoder.encode(parameters.get("service"), UTF_8);
        }
        return URI.create(realm + (realm.getRawQuery() == null ? "?" : "&") + query);
    }

    private String token(URI url) throws IOException {
        String token;
        try (InputStream body = accepted(https.get(url, "application/json", login))) {
            JsonNode reply = RegistryJson.JSON.readTree(body.readNBytes(MAX_TOKEN_REPLY));
            token = reply.path("token").asText("");
            token = token.isEmpty() ? reply.path("access_token").asText("") : token;
        } catch (JacksonException e) {
            token = "";
        }
        if (!TOKEN.matcher(token).matches()) {
            throw LookupFailure.unavailable("the registry's token service sends no token. Tell its administrator.");
        }
        return token;
    }

    private InputStream accepted(Https.Reply reply) throws IOException {
        int status = reply.status();
        if (status == 200) {
            return reply.body();
        }
        reply.close();
        if (reply.foreign()) {
            throw LookupFailure.unavailable(
                    "the host that the registry redirects to answers HTTP %d. Tell the registry's administrator."
                            .formatted(status));
        }
        throw status == 401 || status == 403
                ? denied()
                : LookupFailure.unavailable(
                        "the registry answers HTTP %d. If that lasts, tell its administrator.".formatted(status));
    }

    private LookupFailure denied() {
        return LookupFailure.denied(
                login.isPresent()
                        ? "the registry refuses the pull secret's credentials. Check the name, and put credentials that may pull it into spec.pullSecret."
                        : "the registry wants credentials. Add an entry for %s to the Secret that spec.pullSecret names."
                                .formatted(name.registry()));
    }
}
