package io.hostplane.support.aws;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.AutoConfigurationImportFilter;
import org.springframework.boot.autoconfigure.AutoConfigurationMetadata;

/**
 * Leaves it to {@link WithBucket} to switch Spring Cloud AWS on. By itself the library would load the AWS SDK in every
 * service, and ask the instance metadata service for a region.
 */
final class AwsAutoConfigurationFilter implements AutoConfigurationImportFilter {
    @Override
    public boolean[] match(@Nullable String[] names, AutoConfigurationMetadata metadata) {
        boolean[] matches = new boolean[names.length];
        for (int i = 0; i < names.length; i++) {
            matches[i] = !String.valueOf(names[i]).startsWith("io.awspring.cloud.");
        }
        return matches;
    }
}
