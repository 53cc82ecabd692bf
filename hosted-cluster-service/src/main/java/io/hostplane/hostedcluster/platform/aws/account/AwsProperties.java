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
 * @param region Its region.
 * @param credentialsFile A file in AWS's format, whose profile default has an access key. It is read for each request.
 * @param accessKeyId An access key, in place of the file. With neither, the AWS SDK's default credentials apply.
 * @param secretAccessKey The access key's secret.
 * @param endpoint The URL of both EC2 and Elastic Load Balancing. By default Amazon's, for the region.
 * @param retryInterval The pause after a failure, and while a load balancer is not active.
 * @param checkInterval How often an endpoint service is compared with what it should be.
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
