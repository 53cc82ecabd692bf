package io.hostplane.common.release;

import io.hostplane.common.Checks;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * How registries are reached, and what a look-up may cost.
 *
 * @param registryOverrides Pairs of source=replacement, each a registry or a repository. They rewrite a release's name and those of its components.
 * @param mirrors Pairs of source=mirror, tried in order after a cluster's own mirrors and before the source. A source may repeat.
 * @param caFiles PEM files of CAs to trust besides the JDK's.
 * @param caBundle CAs to trust besides the JDK's, as PEM text.
 * @param proxy The proxy for registries, as http://[user:password@]host:port.
 * @param noProxy Hosts that are reached without the proxy. A name covers its subdomains.
 * @param idleTimeout How long a registry may take to accept a connection, or stay silent.
 * @param timeout How long a look-up may take at one registry.
 * @param firstRetry The pause after a failed look-up. It doubles with each further failure.
 * @param maxRetry The longest pause after a failed look-up.
 * @param refreshInterval The age at which an answer that is used again is checked with the registry, in the background.
 * @param threads How many look-ups run at once. Half of them are kept for registries that have none running.
 * @param threadsPerRegistry How many look-ups run at once at one registry.
 * @param maxFileSize The largest manifest, image configuration or file of a release.
 * @param maxDownloadSize How much of an image's layers is downloaded at most.
 * @param maxUnpackedSize How much of an image's layers is unpacked at most. They are streamed, and never stored.
 * @param cacheSize The memory for releases, and again for labels. The least recently used go first.
 */
@ConfigurationProperties(prefix = "hostplane.releases", ignoreUnknownFields = false)
public record ReleaseProperties(
        @DefaultValue List<String> registryOverrides,
        @DefaultValue List<String> mirrors,
        @DefaultValue List<String> caFiles,
        @Nullable String caBundle,
        @Nullable String proxy,
        @DefaultValue List<String> noProxy,
        @DefaultValue("20s") Duration idleTimeout,
        @DefaultValue("5m") Duration timeout,
        @DefaultValue("5s") Duration firstRetry,
        @DefaultValue("30s") Duration maxRetry,
        @DefaultValue("1h") Duration refreshInterval,
        @DefaultValue("32") int threads,
        @DefaultValue("4") int threadsPerRegistry,
        @DefaultValue("2MB") DataSize maxFileSize,
        @DefaultValue("1GB") DataSize maxDownloadSize,
        @DefaultValue("4GB") DataSize maxUnpackedSize,
        @DefaultValue("32MB") DataSize cacheSize) {
    public static final String PREFIX = "hostplane.releases.";
    private static final Duration SHORTEST = Duration.ofMillis(100);

    public ReleaseProperties {
        Checks.requireAtLeast(SHORTEST, idleTimeout, PREFIX + "idle-timeout");
        Checks.requireAtLeast(SHORTEST, timeout, PREFIX + "timeout");
        Checks.requireAtLeast(SHORTEST, firstRetry, PREFIX + "first-retry");
        Checks.requireAtLeast(firstRetry, maxRetry, PREFIX + "max-retry");
        Checks.requireAtLeast(SHORTEST, refreshInterval, PREFIX + "refresh-interval");
        Checks.require(threads >= 2, PREFIX + "threads must be at least 2.");
        Checks.require(threadsPerRegistry >= 1, PREFIX + "threads-per-registry must be at least 1.");
        requireSize(maxFileSize, "max-file-size");
        requireSize(maxDownloadSize, "max-download-size");
        requireSize(maxUnpackedSize, "max-unpacked-size");
        requireSize(cacheSize, "cache-size");
    }

    private static void requireSize(DataSize size, String property) {
        Checks.require(size.toKilobytes() >= 1, PREFIX + property + " must be at least 1KB. Give a unit, as in 2MB.");
    }

    /** Leaves the proxy's password out. */
    @Override
    public String toString() {
        return "ReleaseProperties[registryOverrides=%s, mirrors=%s]".formatted(registryOverrides, mirrors);
    }
}
