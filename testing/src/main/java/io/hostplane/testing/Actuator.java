package io.hostplane.testing;

import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** A service's actuator, as a probe or a scraper sees it. */
public record Actuator(String url) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

    /** The body, whatever the status code. */
    public String get(String path) {
        return send(path).body();
    }

    public String readiness() {
        return get("/health/readiness");
    }

    public boolean isReady() {
        return send("/health/readiness").statusCode() == HttpURLConnection.HTTP_OK;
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

    private HttpResponse<String> send(String path) {
        return HTTP.sendAsync(
                        HttpRequest.newBuilder(URI.create(url + path))
                                .timeout(Duration.ofSeconds(30))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
    }
}
