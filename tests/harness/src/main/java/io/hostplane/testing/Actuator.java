package io.hostplane.testing;

import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/**
 * A service's actuator.
 *
 * @param token empty for a probe or a scraper
 */
public record Actuator(String url, String token) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

    public Actuator(String url) {
        this(url, "");
    }

    public Actuator as(String bearer) {
        return new Actuator(url, bearer);
    }

    /** The body, whatever the status code. */
    public String get(String path) {
        return ask(path).body();
    }

    public HttpResponse<String> ask(String path) {
        return send(path, HttpRequest.newBuilder());
    }

    public HttpResponse<String> post(String path, String json) {
        return send(
                path,
                HttpRequest.newBuilder()
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(json)));
    }

    public String readiness() {
        return get("/health/readiness");
    }

    public boolean isReady() {
        return ask("/health/readiness").statusCode() == HttpURLConnection.HTTP_OK;
    }

    /** How many passes a controller has finished. */
    public long passes(String controller) {
        return get("/prometheus")
                .lines()
                .filter(line -> line.startsWith("hostplane_reconcile_seconds_count{controller=\"" + controller + "\""))
                .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    public boolean isLeading() {
        return get("/info").contains("\"leading\":true");
    }

    private HttpResponse<String> send(String path, HttpRequest.Builder request) {
        if (!token.isEmpty()) {
            request.header("Authorization", "Bearer " + token);
        }
        return HTTP.sendAsync(
                        request.uri(URI.create(url + path))
                                .timeout(Duration.ofSeconds(30))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
    }
}
