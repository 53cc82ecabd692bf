package io.hostplane.hostedcluster.oidc;

import io.hostplane.common.Checks;
import java.net.URI;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The S3 bucket of the OIDC documents.
 *
 * @param bucket The bucket's name. Without one, nothing is published.
 * @param region The bucket's region.
 * @param endpoint The URL of an S3 store, which is addressed in path style. By default Amazon's, for the region.
 * @param accessKeyId The access key. No other source of credentials is asked.
 * @param secretAccessKey The access key's secret.
 * @param publicUrl Where others read the bucket. A cluster of any platform is published if its issuer is this URL, a
 *     slash and its infraID.
 * @param checkInterval How often published documents are compared with what they should be.
 */
@ConfigurationProperties(prefix = "hostplane.oidc", ignoreUnknownFields = false)
public record OidcProperties(
        @DefaultValue("") String bucket,
        @DefaultValue("us-east-1") String region,
        @Nullable URI endpoint,
        @DefaultValue("") String accessKeyId,
        @DefaultValue("") String secretAccessKey,
        @Nullable URI publicUrl,
        @DefaultValue("10m") Duration checkInterval) {
    public OidcProperties {
        // A Secret that was made from a file often ends in a line end.
        accessKeyId = accessKeyId.strip();
        secretAccessKey = secretAccessKey.strip();
        Checks.require(
                bucket.matches("([a-z0-9][-.a-z0-9]{1,61}[a-z0-9])?"),
                "hostplane.oidc.bucket must be a bucket's bare name: 3 to 63 lower-case letters, digits, dots and hyphens.");
        Checks.require(region.matches("[-\\w]+"), "hostplane.oidc.region must be a name such as us-east-1.");
        Checks.require(
                bucket.isEmpty() || (isGiven(accessKeyId) && isGiven(secretAccessKey)),
                "hostplane.oidc.bucket needs hostplane.oidc.access-key-id and hostplane.oidc.secret-access-key. Set both, and any variable that they name.");
        requireUrl(endpoint, "hostplane.oidc.endpoint");
        requireUrl(publicUrl, "hostplane.oidc.public-url");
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

    /** Spring leaves the placeholder of an unset variable as it is. */
    private static boolean isGiven(String value) {
        return !value.isEmpty() && !value.startsWith("${");
    }

    private static void requireUrl(@Nullable URI url, String property) {
        Checks.require(
                url == null
                        || (url.getHost() != null
                                && Set.of("http", "https").contains(String.valueOf(url.getScheme()))
                                && url.getUserInfo() == null
                                && url.getQuery() == null),
                property + " must be an http or https URL without a user or a query, such as https://s3.example.com.");
    }
}
