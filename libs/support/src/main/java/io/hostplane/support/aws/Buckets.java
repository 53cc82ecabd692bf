package io.hostplane.support.aws;

import io.hostplane.common.release.Egress;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.S3Configuration;

/** What all clients of S3 have in common. */
public final class Buckets {
    public static final String NO_SUCH_BUCKET = "NoSuchBucket";

    private Buckets() {}

    /** The client sends plain requests, because many S3 stores know neither the SDK's newer checksums nor its chunks. */
    public static S3ClientBuilder builder(BucketSettings bucket, Egress egress) {
        S3ClientBuilder builder =
                AwsClients.configure(S3Client.builder(), bucket.region(), bucket.store(), bucket.key(), egress);
        return builder.overrideConfiguration(builder.overrideConfiguration().toBuilder()
                        .addExecutionInterceptor(new ContentMd5())
                        .build())
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(S3Configuration.builder()
                        .pathStyleAccessEnabled(bucket.store() != null)
                        .chunkedEncodingEnabled(false)
                        .expectContinueEnabled(false)
                        .build());
    }
}
