package io.hostplane.controlplane.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.Sha256;
import io.hostplane.support.etcd.EtcdClient;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.EnableConfigurationProperties;

/**
 * The fleet's backups, in a directory for each cluster, which is named {@code namespace/name}. The methods block.
 */
@org.springframework.stereotype.Component
@EnableConfigurationProperties(BackupProperties.class)
public final class Backups implements AutoCloseable {
    public static final String NO_STORE =
            "There is no store for backups. Set hostplane.backup.bucket and its keys on control-plane-service";

    /** This prefix and a series name the archive that holds a cluster's present keys and no data. */
    static final String KEYS = "keys-";

    private static final int DAYS_KEPT = 7;

    private final BackupProperties properties;
    private final @Nullable Bucket bucket;
    private final Optional<Directory> directory;

    Backups(BackupProperties properties, @Nullable Bucket bucket) {
        this.properties = properties;
        this.bucket = bucket;
        this.directory = Optional.of(properties.directory())
                .filter(path -> !path.isEmpty())
                .map(path -> new Directory(Path.of(path).toAbsolutePath().normalize()));
    }

    public BackupProperties properties() {
        return properties;
    }

    public Catalog catalog(String cluster) {
        return new Catalog(this, cluster, store().list(cluster + "/"));
    }

    /** Writes a backup, and reads all of it back. */
    public void take(
            String cluster,
            BackupName name,
            BackupManifest manifest,
            Runnable fence,
            Consumer<Consumer<EtcdClient.Entry>> source) {
        write(cluster + "/" + name, manifest, fence, source);
    }

    public void saveKeys(String cluster, String series, BackupManifest manifest, Runnable fence) {
        write(cluster + "/" + KEYS + series, manifest, fence, archive -> {});
    }

    /** Returns a digest that changes with the store's location and its encryption key. It does not block. */
    public String destination() {
        return Sha256.of(properties.endpoint() + url("") + properties.encryptionKey());
    }

    /** Without contents, only the manifest is read. Throws {@link InvalidBackupException}. */
    public BackupManifest read(String cluster, String name, Optional<Contents> contents) {
        if (BackupName.parse(name).isEmpty()) {
            throw new InvalidBackupException("does not exist");
        }
        return open(cluster + "/" + name, contents);
    }

    /**
     * Returns the backups to delete, of one series that is sorted oldest first. The newest stay, and so does the last of each recent day,
     * so that a burst of backups cannot push the older ones out.
     */
    static List<BackupName> expired(List<BackupName> own, int keep) {
        NavigableMap<Instant, BackupName> lastOfDay = new TreeMap<>();
        own.forEach(name -> lastOfDay.put(name.time().truncatedTo(ChronoUnit.DAYS), name));
        List<BackupName> daily = lastOfDay.descendingMap().values().stream()
                .limit(Math.min(keep, DAYS_KEPT))
                .toList();
        return own.subList(0, Math.max(0, own.size() - keep)).stream()
                .filter(name -> !daily.contains(name))
                .toList();
    }

    public void expire(String cluster, String series, int keep, Runnable fence) {
        for (BackupName name : expired(
                catalog(cluster).backups().stream()
                        .filter(it -> it.isOf(series))
                        .toList(),
                keep)) {
            fence.run();
            store().delete(cluster + "/" + name);
        }
    }

    /** Returns a key's URL, for messages. It does not block. */
    public String url(String key) {
        return properties.hasBucket() || directory.isEmpty()
                ? "s3://" + properties.bucket() + "/" + key
                : directory.get().root() + "/" + key;
    }

    @Override
    public void close() {
        if (bucket != null) {
            bucket.close();
        }
    }

    /** Whether Hostplane writes such a key. Others may use the bucket too. */
    static boolean isOurs(String key) {
        String[] parts = key.split("/", -1);
        return parts.length == 3
                && (BackupName.parse(parts[2]).isPresent()
                        || Grant.parse(parts[2]).isPresent()
                        || parts[2].matches(KEYS + BackupName.SERIES)
                        || DeletedClusters.parseMark(parts[2]).isPresent());
    }

    /** Writes a marker object, which carries its meaning in its name. */
    void mark(String cluster, String name, Runnable fence) {
        store().upload(cluster + "/" + name, fence, target -> target.write("formatVersion: 1\n".getBytes(UTF_8)));
    }

    BackupManifest open(String key, Optional<Contents> contents) {
        List<String> keys = Stream.concat(properties.keys().stream(), directory.flatMap(Directory::key).stream())
                .toList();
        return store().read(key, body -> Archive.read(body, keys, contents));
    }

    BackupStore store() {
        return bucket != null ? bucket : directory.orElseThrow();
    }

    private void write(
            String key, BackupManifest manifest, Runnable fence, Consumer<Consumer<EtcdClient.Entry>> source) {
        store().upload(key, fence, target -> Archive.write(target, encryptionKey(), manifest, source));
        try {
            open(key, Optional.of(Contents.IGNORED));
        } catch (InvalidBackupException e) {
            fence.run();
            store().delete(key);
            throw new Problem(
                    Reasons.BUCKET_UNAVAILABLE,
                    "%s %s when it is read back. Check the store.".formatted(url(key), e.getMessage()));
        }
    }

    private synchronized String encryptionKey() {
        return properties.encryptionKey().isEmpty()
                ? directory.orElseThrow().keyOrNew()
                : properties.encryptionKey().strip();
    }
}
