package io.hostplane.support.aws;

/** The properties of a service that describe its S3 bucket. A service has at most one bucket. */
public interface BucketProperties {
    BucketSettings settings();
}
