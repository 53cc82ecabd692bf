package io.hostplane.hostedcluster.platform.aws.account;

import io.hostplane.common.Checks;
import io.hostplane.support.aws.AccessKey;
import java.net.URI;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The management cluster's own AWS account, for private endpoints.
 *
 * @param region The AWS region of the management cluster.
 * @param credentialsFile An AWS credentials file whose default profile has an access key. It is read again for each request.
 * @param accessKeyId An access key ID, to use in place of the file. If neither is set, the AWS SDK's default credentials apply.
 * @param secretAccessKey The access key's secret.
 * @param endpoint The URL of both the EC2 and the Elastic Load Balancing API. The default is Amazon's endpoint for the region.
 * @param retryInterval How long to wait before trying again after a failure, or while a load balancer is not active yet.
 * @param checkInterval How often each VPC endpoint service is checked for drift.
 */
@ConfigurationProperties(prefix = "hostplane.aws", ignoreUnknownFields = false)
public record AwsProperties(
        @DefaultValue("") String region,
        @DefaultValue("") String credentialsFile,
        @DefaultValue("") String accessKeyId,
        @DefaultValue("") String secretAccessKey,
        @Nullable URI endpoint,
        @DefaultValue("20s") Duration retryInterval,
        @DefaultValue("5m") Duration checkInterval) {
    public AwsProperties {
        region = region.strip().toLowerCase(Locale.ROOT);
        Checks.requireUrl(endpoint, "hostplane.aws.endpoint");
        Checks.requireAtLeast(Duration.ofMillis(100), retryInterval, "hostplane.aws.retry-interval");
        Checks.requireAtLeast(Duration.ofSeconds(1), checkInterval, "hostplane.aws.check-interval");
    }

    AccessKey key() {
        return new AccessKey(accessKeyId, secretAccessKey, credentialsFile);
    }

    /** Leaves the credentials out. */
    @Override
    public String toString() {
        return "AwsProperties[region=" + region + "]";
    }
}
