package io.hostplane.ignition.payload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import io.hostplane.support.registry.Downloads;
import java.net.URI;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The sums that a mirror publishes beside its files. A released file never changes, so each is fetched once. */
final class Checksums {
    private static final int MAX_BYTES = 1024;

    /** Matches a bare checksum, or a line of {@code sha256sum}'s output. */
    private static final Pattern SUM = Pattern.compile("\\uFEFF?\\s*(\\p{XDigit}{64})(?!\\S)");

    private final Downloads downloads;
    private final Duration timeout;
    private final Map<String, CompletableFuture<String>> sums = new ConcurrentHashMap<>();

    Checksums(Downloads downloads, Duration timeout) {
        this.downloads = downloads;
        this.timeout = timeout;
    }

    /** Callers that ask at the same time share one request, and its failure. */
    WorkerPrograms.Download of(String url, String property) {
        CompletableFuture<String> own = new CompletableFuture<>();
        CompletableFuture<String> sum = sums.putIfAbsent(url, own);
        if (sum == null) {
            sum = own;
            try {
                own.complete(fetch(url + ".sha256", property));
            } catch (RuntimeException e) {
                sums.remove(url);
                own.completeExceptionally(e);
            }
        }
        try {
            return new WorkerPrograms.Download(url, sum.join());
        } catch (CompletionException e) {
            throw e.getCause() instanceof Problem problem ? problem : e;
        }
    }

    private String fetch(String url, String property) {
        try {
            Matcher sum = SUM.matcher(new String(downloads.head(URI.create(url), MAX_BYTES, timeout), UTF_8));
            if (!sum.lookingAt()) {
                throw unavailable(url, "the file holds no SHA-256 sum", property);
            }
            return sum.group(1).toLowerCase(Locale.ROOT);
        } catch (Downloads.Failure e) {
            throw unavailable(url, requireNonNull(e.getMessage()), property);
        }
    }

    private static Problem unavailable(String url, String why, String property) {
        return new Problem(
                Reasons.INVALID_PAYLOAD,
                "There is no checksum at %s: %s. Check the pool's version and arch, and %s%s."
                        .formatted(url, why, PayloadProperties.PREFIX, property));
    }
}
