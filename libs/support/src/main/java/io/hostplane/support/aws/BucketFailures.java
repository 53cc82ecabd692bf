package io.hostplane.support.aws;

import io.hostplane.common.status.Problem;
import org.slf4j.Logger;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/**
 * Turns a bucket's failures into messages that are the same at every attempt. The store's own message holds a request
 * ID, and goes to the log alone.
 *
 * @param reason the reason of the condition that shows the failure
 * @param rights what the access key must be allowed
 * @param service the service whose log has the store's message
 */
public record BucketFailures(BucketSettings bucket, String reason, String rights, String service, Logger log) {
    public Problem of(String action, String key, Exception failure) {
        log.warn("Cannot {} {}: {}", action, bucket.url(key), failure.getMessage());
        return new Problem(reason, "Cannot %s %s: %s".formatted(action, bucket.url(key), explain(failure)));
    }

    private String explain(Exception failure) {
        if (failure instanceof DefaultCredentials.Missing missing) {
            return missing.rawMessage();
        }
        if (!(failure instanceof AwsServiceException refusal)) {
            return "%s cannot be reached, or does not answer. Check %s.endpoint, the network and %s's log."
                    .formatted(
                            bucket.store() == null ? "Amazon S3 in " + bucket.region() : bucket.store(),
                            bucket.prefix(),
                            service);
        }
        String code = AwsClients.code(refusal);
        String advice = switch (code) {
            case Buckets.NO_SUCH_BUCKET -> "Create the bucket, or correct %s.bucket.".formatted(bucket.prefix());
            case "InvalidAccessKeyId", "SignatureDoesNotMatch" ->
                "Correct %1$s.access-key-id and %1$s.secret-access-key.".formatted(bucket.prefix());
            case "AccessDenied" ->
                "Allow the %s %s.".formatted(bucket.key().isAbsent() ? "service's role" : "access key", rights);
            case "PermanentRedirect", "AuthorizationHeaderMalformed" -> "Correct %s.region.".formatted(bucket.prefix());
            default ->
                code.matches(".*(Quota|Full).*") ? "Make room in the bucket." : "See %s's log.".formatted(service);
        };
        return "the store answers %s. %s".formatted(code, advice);
    }
}
