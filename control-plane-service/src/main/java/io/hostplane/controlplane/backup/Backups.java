package io.hostplane.controlplane.backup;

import io.hostplane.api.Reasons;
import io.hostplane.common.etcd.EtcdClient;
import io.hostplane.common.management.ManagementSettings;
import io.hostplane.common.management.ManagementSettingsCache;
import io.hostplane.common.release.Egress;
import io.hostplane.common.status.Problem;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.EnableConfigurationProperties;

/** The fleet's backups, in a directory for each cluster's name. The methods block. None of the AWS SDK is loaded before their first use. */
@org.springframework.stereotype.Component
@EnableConfigurationProperties(BackupProperties.class)
public final class Backups implements AutoCloseable {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss.SSS").withZone(ZoneOffset.UTC);
    private static final String REPLACED = "-replaced";
    private static final Pattern NAME = Pattern.compile("\\d{8}-\\d{6}\\.\\d{3}-[0-9a-f]+(" + REPLACED + ")?");

    private final BackupProperties properties;
    private final Supplier<ManagementSettings> management;
    private @Nullable Bucket bucket;

    Backups(BackupProperties properties, ManagementSettingsCache management) {
        this.properties = properties;
        this.management = management;
    }

    /** Names sort by their time. The series tells one installation's backups from another's of the same cluster. */
    public static String name(Instant time, String series) {
        return TIME.format(time) + "-" + series;
    }

    /** For the data that a restore replaces, which is never the latest backup and never expires. */
    public static String nameOfReplaced(Instant time, String series) {
        return name(time, series) + REPLACED;
    }

    public static boolean isReplaced(String name) {
        return name.endsWith(REPLACED);
    }

    public BackupProperties properties() {
        return properties;
    }

    /** The cluster is {@code namespace/name}. Oldest first. */
    public List<String> list(String cluster) {
        return bucket().list(cluster + "/").stream()
                .filter(NAME.asMatchPredicate())
                .toList();
    }

    /** Writes a backup, and reads all of it back. */
    public void take(
            String cluster,
            String name,
            Manifest manifest,
            Runnable fence,
            Consumer<Consumer<EtcdClient.Entry>> source) {
        String key = cluster + "/" + name;
        bucket().upload(
                        key,
                        fence,
                        target -> Archive.write(target, properties.keys().get(0), manifest, source));
        try {
            read(cluster, name, Optional.of(Contents.IGNORED));
        } catch (Unusable e) {
            fence.run();
            bucket().delete(key);
            throw new Problem(
                    Reasons.BUCKET_UNAVAILABLE,
                    "%s %s when it is read back. Check the store.".formatted(url(key), e.getMessage()));
        }
    }

    /** Without contents, only the manifest is read. Throws {@link Unusable}. */
    public Manifest read(String cluster, String name, Optional<Contents> contents) {
        if (!NAME.matcher(name).matches()) {
            throw new Unusable("does not exist");
        }
        return bucket().read(cluster + "/" + name, body -> Archive.read(body, properties.keys(), contents));
    }

    /** Deletes all but the newest of one series. Returns what is left of every series. */
    public List<String> expire(String cluster, String series, int keep, Runnable fence) {
        List<String> all = list(cluster);
        List<String> own =
                all.stream().filter(name -> name.endsWith("-" + series)).toList();
        List<String> expired = own.subList(0, Math.max(0, own.size() - keep));
        for (String name : expired) {
            fence.run();
            bucket().delete(cluster + "/" + name);
        }
        return all.stream().filter(name -> !expired.contains(name)).toList();
    }

    public String url(String key) {
        return "s3://" + properties.bucket() + "/" + key;
    }

    @Override
    public synchronized void close() {
        if (bucket != null) {
            bucket.close();
        }
    }

    synchronized Bucket bucket() {
        if (bucket == null) {
            bucket = new Bucket(properties, new Egress(management));
        }
        return bucket;
    }
}
