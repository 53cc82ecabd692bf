package io.hostplane.support.aws;

import io.hostplane.common.Checks;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * What a service's properties say of an S3 bucket. It loads nothing of the AWS SDK.
 *
 * @param prefix the prefix of those properties
 * @param name empty if there is no bucket
 * @param store the URL of a store other than Amazon's
 */
public record BucketSettings(
        String prefix, String name, String region, @Nullable URI store, AccessKey key) {
    /** Throws {@link IllegalArgumentException} with the property to correct. */
    public void check() {
        Checks.require(
                name.matches("([a-z0-9][-.a-z0-9]{1,61}[a-z0-9])?"),
                prefix + ".bucket must be a bucket's bare name: 3 to 63 lower-case letters, digits, dots and hyphens.");
        Checks.require(region.matches("[-\\w]+"), prefix + ".region must be a name such as us-east-1.");
        Checks.requireUrl(store, prefix + ".endpoint");
        if (!name.isEmpty()) {
            key.check(prefix);
        }
    }

    public String url(String object) {
        return "s3://" + name + "/" + object;
    }
}
