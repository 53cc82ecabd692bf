package io.hostplane.controlplane.backup;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Reasons;
import io.hostplane.common.management.ManagementSettingsCache;
import io.hostplane.common.release.ReleaseProperties;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.runtime.HostedClusters;
import io.hostplane.support.network.Destinations;
import io.hostplane.support.registry.Downloads;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;

/** Fetches the snapshot that {@code restoreSnapshotURL} names. It cannot be read as a stream, so it takes a temporary file. */
@org.springframework.stereotype.Component
public final class Snapshots {
    private static final long MAX_BYTES = 4L << 30;
    private static final Duration LONGEST_DOWNLOAD = Duration.ofHours(1);

    private final Backups backups;
    private final KubernetesClient client;
    private final Supplier<Downloads> downloads;

    Snapshots(
            Backups backups,
            KubernetesClient client,
            ReleaseProperties network,
            ManagementSettingsCache management,
            Destinations destinations) {
        this.backups = backups;
        this.client = client;
        this.downloads = () -> new Downloads(network, management, destinations);
    }

    /** Reads the snapshot, and returns its revision. Throws {@link InvalidBackupException}, or a {@link Problem} if another attempt may help. */
    public long read(String cluster, String url, Contents contents) {
        try (FileChannel file = FileChannel.open(
                Files.createTempFile("snapshot-", ".db"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            fetch(cluster, url.strip(), body -> copy(body, file));
            return new SnapshotFile(file).read(contents);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void fetch(String cluster, String url, Downloads.Reader<Long> reader) {
        if (url.startsWith("s3://")) {
            // The service's credentials open every tenant's objects.
            String own = backups.url(cluster + "/");
            if (!backups.properties().hasBucket()
                    || !url.startsWith(own)
                    || !url.substring(own.length()).matches("\\w[-.\\w]*")) {
                throw new InvalidBackupException(
                        "must be an https:// URL, which may be presigned, or a file in the directory %s/ of hostplane.backup.bucket"
                                .formatted(cluster));
            }
            String key = cluster + "/" + url.substring(own.length());
            requireOfThisNamespace(cluster, backups.store().writtenAt(key));
            backups.store().read(key, reader);
            return;
        }
        try (Downloads web = downloads.get()) {
            web.read(new URI(url), LONGEST_DOWNLOAD, reader);
        } catch (URISyntaxException e) {
            throw new InvalidBackupException("is no URL");
        } catch (Downloads.Failure e) {
            // A presigned URL is a secret.
            throw new Problem(
                    Reasons.BUCKET_UNAVAILABLE,
                    "Cannot fetch spec.etcd.managed.storage.restoreSnapshotURL: %s.".formatted(e.getMessage()));
        }
    }

    /** A snapshot does not say whose it is, and one that is older than the namespace was put there for an earlier holder of its name. */
    private void requireOfThisNamespace(String cluster, Instant written) {
        if (HostedClusters.namespaceOf(client, cluster)
                .filter(home ->
                        !written.isBefore(Instant.parse(home.getMetadata().getCreationTimestamp())))
                .isEmpty()) {
            throw new InvalidBackupException(
                    "is older than the cluster's namespace, so it may be another tenant's. Have it uploaded again, and create the cluster again");
        }
    }

    static long copy(InputStream body, FileChannel file) throws IOException {
        long bytes = file.transferFrom(Channels.newChannel(body), 0, MAX_BYTES);
        if (body.read() >= 0) {
            throw new InvalidBackupException(
                    bytes < MAX_BYTES
                            ? "changed while it was read"
                            : "is larger than %d GiB".formatted(MAX_BYTES >> 30));
        }
        return bytes;
    }
}
