package io.hostplane.controlplane.backup;

import io.hostplane.api.Schedule;
import io.hostplane.common.Checks;
import io.hostplane.support.aws.AccessKey;
import io.hostplane.support.aws.BucketProperties;
import io.hostplane.support.aws.BucketSettings;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where backups are stored, and when they are taken.
 *
 * @param bucket The bucket's name. Without it or a directory, no backup is taken.
 * @param directory A directory of this machine, which is the store if there is no bucket. Without an encryption key, one is made and kept there.
 * @param region The bucket's region.
 * @param endpoint The URL of an S3 store, which is addressed in path style. By default Amazon's, for the region.
 * @param accessKeyId The access key. Without one, the AWS SDK's default credentials apply.
 * @param secretAccessKey The access key's secret.
 * @param credentialsFile In place of those two, a file in AWS's format whose profile default has them.
 * @param encryptionKey Encrypts every backup: at least 32 random characters. Keep a copy outside the management cluster.
 * @param earlierKeys Earlier encryption keys, which only decrypt.
 * @param schedule For clusters without a schedule of their own: cron's five fields in UTC, or off.
 * @param retention How many backups are kept of a cluster that names no number.
 * @param deletedRetention How long a deleted cluster's backups are kept.
 */
@ConfigurationProperties(prefix = BackupProperties.PREFIX, ignoreUnknownFields = false)
public record BackupProperties(
        @DefaultValue("") String bucket,
        @DefaultValue("") String directory,
        @DefaultValue("us-east-1") String region,
        @Nullable URI endpoint,
        @DefaultValue("") String accessKeyId,
        @DefaultValue("") String secretAccessKey,
        @DefaultValue("") String credentialsFile,
        @DefaultValue("") String encryptionKey,
        @DefaultValue List<String> earlierKeys,
        @DefaultValue("@daily") String schedule,
        @DefaultValue("7") int retention,
        @DefaultValue("30d") Duration deletedRetention)
        implements BucketProperties {
    static final String PREFIX = "hostplane.backup";

    private static final int SHORTEST_KEY = 32;

    public BackupProperties {
        new BucketSettings(
                        PREFIX, bucket, region, endpoint, new AccessKey(accessKeyId, secretAccessKey, credentialsFile))
                .check();
        if (!bucket.isEmpty() || !encryptionKey.isEmpty()) {
            // Spring leaves the placeholder of an unset variable as it is.
            Checks.require(
                    encryptionKey.strip().length() >= SHORTEST_KEY && !encryptionKey.startsWith("${"),
                    "hostplane.backup.bucket needs hostplane.backup.encryption-key, of at least 32 characters. Make one with: openssl rand -base64 32");
        }
        Checks.requireParsed(() -> Schedule.of(schedule, "hostplane.backup.schedule"));
        Checks.require(retention >= 1, "hostplane.backup.retention must be 1 or more.");
        Checks.require(
                deletedRetention.toSeconds() >= 1,
                "hostplane.backup.deleted-retention must be 1s or more. Give its unit, as in 30d.");
    }

    public boolean hasBucket() {
        return !bucket.isEmpty();
    }

    public boolean hasStore() {
        return hasBucket() || !directory.isEmpty();
    }

    /** Leaves the keys out. */
    @Override
    public String toString() {
        return "BackupProperties[bucket=" + bucket + "]";
    }

    @Override
    public BucketSettings settings() {
        return new BucketSettings(
                PREFIX, bucket, region, endpoint, new AccessKey(accessKeyId, secretAccessKey, credentialsFile));
    }

    /** The one that encrypts is first. */
    List<String> keys() {
        return Stream.concat(Stream.of(encryptionKey), earlierKeys.stream())
                .map(String::strip)
                .filter(key -> !key.isEmpty())
                .toList();
    }
}
