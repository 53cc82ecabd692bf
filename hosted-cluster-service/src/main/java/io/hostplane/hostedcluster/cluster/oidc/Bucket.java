package io.hostplane.hostedcluster.cluster.oidc;

import io.awspring.cloud.s3.InMemoryBufferingS3OutputStreamProvider;
import io.awspring.cloud.s3.Jackson2JsonS3ObjectConverter;
import io.awspring.cloud.s3.S3Exception;
import io.awspring.cloud.s3.S3Template;
import io.hostplane.api.Reasons;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.release.Egress;
import io.hostplane.support.aws.AwsClients;
import io.hostplane.support.aws.BucketFailures;
import io.hostplane.support.aws.BucketSettings;
import io.hostplane.support.aws.Buckets;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.presigner.S3Presigner;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * The requests to the bucket, which block. None of the AWS SDK is loaded before the first use. Spring Cloud AWS's
 * auto-configuration is left out for that reason.
 */
final class Bucket implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Bucket.class);

    private static final String RIGHTS = "s3:GetObject, s3:PutObject and s3:DeleteObject";

    private final BucketSettings settings;
    private final BucketFailures failures;
    private final Leadership leadership;
    private final S3Client client;
    private final S3Presigner presigner;
    private final S3Template s3;

    Bucket(OidcProperties properties, Leadership leadership, Egress egress) {
        this.settings = properties.settings();
        this.leadership = leadership;
        this.failures =
                new BucketFailures(settings, Reasons.OIDC_CONFIGURATION_INVALID, RIGHTS, "hosted-cluster-service", LOG);
        this.client = Buckets.client(settings, egress);
        // The template demands one. Nothing is signed with it.
        this.presigner = S3Presigner.builder()
                .region(Region.of(settings.region()))
                .credentialsProvider(AnonymousCredentialsProvider.create())
                .build();
        JsonMapper json = JsonMapper.builder()
                .enable(SerializationFeature.INDENT_OUTPUT, SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .build();
        this.s3 = new S3Template(
                client,
                new InMemoryBufferingS3OutputStreamProvider(client, null),
                new Jackson2JsonS3ObjectConverter(json),
                presigner);
    }

    /** Uploads those that the bucket lacks or holds otherwise. No ACL is sent: a bucket's policy makes them public. */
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

    @Override
    public void close() {
        presigner.close();
        client.close();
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
