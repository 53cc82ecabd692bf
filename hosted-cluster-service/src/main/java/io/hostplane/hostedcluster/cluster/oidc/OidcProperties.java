package io.hostplane.hostedcluster.cluster.oidc;

import io.hostplane.common.Checks;
import io.hostplane.support.aws.AccessKey;
import io.hostplane.support.aws.BucketProperties;
import io.hostplane.support.aws.BucketSettings;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The S3 bucket of the OIDC documents.
 *
 * @param bucket The bucket's name. Without one, nothing is published.
 * @param region The bucket's region.
 * @param endpoint The URL of an S3 store, which is addressed in path style. By default Amazon's, for the region.
 * @param accessKeyId The access key. Without one, the AWS SDK's default credentials apply.
 * @param secretAccessKey The access key's secret.
 * @param credentialsFile In place of those two, a file in AWS's format whose profile default has them.
 * @param publicUrl Where others read the bucket. A cluster of any platform is published if its issuer is this URL, a
 *     slash and its infraID.
 * @param checkInterval How often published documents are compared with what they should be.
 */
@ConfigurationProperties(prefix = OidcProperties.PREFIX, ignoreUnknownFields = false)
public record OidcProperties(
        @DefaultValue("") String bucket,
        @DefaultValue("us-east-1") String region,
        @Nullable URI endpoint,
        @DefaultValue("") String accessKeyId,
        @DefaultValue("") String secretAccessKey,
        @DefaultValue("") String credentialsFile,
        @Nullable URI publicUrl,
        @DefaultValue("10m") Duration checkInterval)
        implements BucketProperties {
    static final String PREFIX = "hostplane.oidc";

    public OidcProperties {
        new BucketSettings(
                        PREFIX, bucket, region, endpoint, new AccessKey(accessKeyId, secretAccessKey, credentialsFile))
                .check();
        Checks.requireUrl(publicUrl, "hostplane.oidc.public-url");
        Checks.requireAtLeast(Duration.ofSeconds(1), checkInterval, "hostplane.oidc.check-interval");
    }

    boolean hasBucket() {
        return !bucket.isEmpty();
    }

    /** Leaves the credentials out. */
    @Override
    public String toString() {
        return "OidcProperties[bucket=" + bucket + "]";
    }

    @Override
    public BucketSettings settings() {
        return new BucketSettings(
                PREFIX, bucket, region, endpoint, new AccessKey(accessKeyId, secretAccessKey, credentialsFile));
    }
}
