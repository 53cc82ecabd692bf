package io.hostplane.common.aws;

import io.hostplane.common.release.Egress;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3Configuration;

/** What all clients of S3 have in common. */
public final class Buckets {
    public static final String NO_SUCH_BUCKET = "NoSuchBucket";

    private Buckets() {}

    /** It sends plain requests, which every S3 store takes. */
    public static S3Client client(BucketSettings bucket, Egress egress) {
        return AwsClients.configure(S3Client.builder(), bucket.region(), bucket.endpoint(), bucket.key(), egress)
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(S3Configuration.builder()
                        .pathStyleAccessEnabled(bucket.store() != null)
                        .chunkedEncodingEnabled(false)
                        .expectContinueEnabled(false)
                        .build())
                .build();
    }

    /**
     * The cause of a failure and its remedy, in words that stay the same at every attempt.
     *
     * @param rights what the access key must be allowed
     * @param service whose log has the store's own message
     */
    public static String explain(BucketSettings bucket, Exception failure, String rights, String service) {
        if (!(failure instanceof AwsServiceException refusal)) {
            return "%s cannot be reached, or does not answer. Check %s.endpoint, the network and %s's log."
                    .formatted(bucket.endpoint(), bucket.prefix(), service);
        }
        String code = AwsClients.code(refusal);
        String advice = switch (code) {
            case NO_SUCH_BUCKET -> "Create the bucket, or correct %s.bucket.".formatted(bucket.prefix());
            case "InvalidAccessKeyId", "SignatureDoesNotMatch" ->
                "Correct %1$s.access-key-id and %1$s.secret-access-key.".formatted(bucket.prefix());
            case "AccessDenied" -> "Allow the access key %s.".formatted(rights);
            case "PermanentRedirect", "AuthorizationHeaderMalformed" -> "Correct %s.region.".formatted(bucket.prefix());
            default ->
                code.matches(".*(Quota|Full).*") ? "Make room in the bucket." : "See %s's log.".formatted(service);
        };
        return "the store answers %s. %s".formatted(code, advice);
    }
}
