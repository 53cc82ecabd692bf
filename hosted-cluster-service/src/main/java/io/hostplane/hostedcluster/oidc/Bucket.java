package io.hostplane.hostedcluster.oidc;

import static java.util.Objects.requireNonNullElseGet;

import io.awspring.cloud.s3.InMemoryBufferingS3OutputStreamProvider;
import io.awspring.cloud.s3.Jackson2JsonS3ObjectConverter;
import io.awspring.cloud.s3.S3Exception;
import io.awspring.cloud.s3.S3Template;
import io.hostplane.api.Reasons;
import io.hostplane.common.aws.AwsClients;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.release.Egress;
import io.hostplane.common.status.Problem;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3Configuration;
import software.amazon.awssdk.services.s3.presigner.S3Presigner;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * The requests to the bucket, which block. None of the AWS SDK is loaded before the first use. Spring Cloud AWS's
 * auto-configuration is left out for that reason, and since it falls back on the SDK's own search for credentials.
 */
final class Bucket implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Bucket.class);

    private static final String NO_SUCH_BUCKET = "NoSuchBucket";

    private final String name;
    private final URI endpoint;
    private final Leadership leadership;
    private final S3Client client;
    private final S3Presigner presigner;
    private final S3Template s3;

    Bucket(OidcProperties properties, Leadership leadership, Egress egress) {
        this.name = properties.bucket();
        this.endpoint = requireNonNullElseGet(
                properties.endpoint(), () -> URI.create("https://s3.%s.amazonaws.com".formatted(properties.region())));
        this.leadership = leadership;
        this.client = AwsClients.configure(S3Client.builder(), properties.region(), endpoint, properties.key(), egress)
                // Plain uploads, which every S3 store takes.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .serviceConfiguration(S3Configuration.builder()
                        .pathStyleAccessEnabled(properties.endpoint() != null)
                        .chunkedEncodingEnabled(false)
                        .expectContinueEnabled(false)
                        .build())
                .build();
        this.presigner = S3Presigner.builder()
                .endpointOverride(endpoint)
                .region(Region.of(properties.region()))
                .credentialsProvider(AwsClients.credentials(properties.key()))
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
                    s3.store(name, document.key(), document.content());
                    LOG.info("Uploaded {}", url(document.key()));
                }
            } catch (SdkException e) {
                throw failure("upload", document.key(), e);
            }
        }
    }

    /** One request for each, since a batch reports success even when it fails for some. */
    void delete(List<String> keys) {
        for (String key : keys) {
            try {
                leadership.requireLeading();
                s3.deleteObject(name, key);
                LOG.info("Deleted {}", url(key));
            } catch (SdkException e) {
                if (!(e instanceof AwsServiceException refusal
                        && AwsClients.code(refusal).equals(NO_SUCH_BUCKET))) {
                    throw failure("delete", key, e);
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
            return Objects.equals(document.content(), s3.read(name, document.key(), Object.class));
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

    /** The store's own message holds a request ID, and would change the condition at every attempt. */
    private Problem failure(String action, String key, SdkException failure) {
        LOG.warn("Cannot {} {}: {}", action, url(key), failure.getMessage());
        String cause = failure instanceof AwsServiceException refusal
                ? "the store answers %s. %s".formatted(AwsClients.code(refusal), advice(AwsClients.code(refusal)))
                : "%s cannot be reached, or does not answer. Check hostplane.oidc.endpoint, the network and hosted-cluster-service's log."
                        .formatted(endpoint);
        return new Problem(Reasons.OIDC_CONFIGURATION_INVALID, "Cannot %s %s: %s".formatted(action, url(key), cause));
    }

    private static String advice(String code) {
        return switch (code) {
            case NO_SUCH_BUCKET -> "Create the bucket, or correct hostplane.oidc.bucket.";
            case "InvalidAccessKeyId", "SignatureDoesNotMatch" ->
                "Correct hostplane.oidc.access-key-id and hostplane.oidc.secret-access-key.";
            case "AccessDenied" -> "Allow the access key s3:GetObject, s3:PutObject and s3:DeleteObject.";
            case "PermanentRedirect", "AuthorizationHeaderMalformed" -> "Correct hostplane.oidc.region.";
            default -> "See hosted-cluster-service's log.";
        };
    }

    private String url(String key) {
        return "s3://" + name + "/" + key;
    }
}
