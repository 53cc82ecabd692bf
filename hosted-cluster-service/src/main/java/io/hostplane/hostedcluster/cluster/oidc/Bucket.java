package io.hostplane.hostedcluster.cluster.oidc;

import io.awspring.cloud.s3.S3Exception;
import io.awspring.cloud.s3.S3Template;
import io.hostplane.api.Reasons;
import io.hostplane.common.leader.Leadership;
import io.hostplane.support.aws.AwsClients;
import io.hostplane.support.aws.BucketFailures;
import io.hostplane.support.aws.BucketSettings;
import io.hostplane.support.aws.Buckets;
import io.hostplane.support.aws.WithBucket;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;

/** The requests to the bucket of the OIDC documents. Each method blocks. */
@Component
@WithBucket(OidcProperties.PREFIX)
final class Bucket {
    private static final Logger LOG = LoggerFactory.getLogger(Bucket.class);

    private static final String RIGHTS = "s3:GetObject, s3:PutObject and s3:DeleteObject";

    private final BucketSettings settings;
    private final BucketFailures failures;
    private final Leadership leadership;
    private final S3Template s3;

    Bucket(OidcProperties properties, Leadership leadership, S3Template s3) {
        this.settings = properties.settings();
        this.leadership = leadership;
        this.failures =
                new BucketFailures(settings, Reasons.OIDC_CONFIGURATION_INVALID, RIGHTS, "hosted-cluster-service", LOG);
        this.s3 = s3;
    }

    /** Uploads the documents that are missing or differ. No ACL is sent: a bucket's policy makes them public. */
    void upload(List<Document> documents) {
        for (Document document : documents) {
            try {
                if (!holds(document)) {
                    leadership.requireLeading();
                    s3.store(settings.name(), document.key(), document.content());
                    LOG.info("Uploaded {}", settings.url(document.key()));
                }
            } catch (SdkException e) {
                throw failures.of("upload", document.key(), e);
            }
        }
    }

    /** One request for each, since a batch reports success even when it fails for some. */
    void delete(List<String> keys) {
        for (String key : keys) {
            try {
                leadership.requireLeading();
                s3.deleteObject(settings.name(), key);
                LOG.info("Deleted {}", settings.url(key));
            } catch (SdkException e) {
                if (!(e instanceof AwsServiceException refusal
                        && AwsClients.code(refusal).equals(Buckets.NO_SUCH_BUCKET))) {
                    throw failures.of("delete", key, e);
                }
            }
        }
    }

    private boolean holds(Document document) {
        try {
            return Objects.equals(document.content(), s3.read(settings.name(), document.key(), Object.class));
        } catch (S3Exception e) {
            if (e.getCause() instanceof SdkException failure && !meansAbsent(failure)) {
                throw failure;
            }
            // It is absent, or is no JSON.
            return false;
        }
    }

    /** S3 tells of a missing object only those who may list the bucket, and refuses the others. */
    private static boolean meansAbsent(SdkException failure) {
        return failure instanceof AwsServiceException refusal
                && (refusal.statusCode() == HttpURLConnection.HTTP_NOT_FOUND
                        || refusal.statusCode() == HttpURLConnection.HTTP_FORBIDDEN);
    }
}
