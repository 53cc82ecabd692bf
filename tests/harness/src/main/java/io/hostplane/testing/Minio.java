package io.hostplane.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.local.process.HealthCheck;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.local.process.ProcessSpec;
import io.hostplane.local.process.ProcessSupervisor;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A real MinIO on loopback, shared by a module's tests. It ends with the JVM. */
public final class Minio {
    private static final String PROGRAM = "minio";
    private static final String USER = "hostplane";

    private static @Nullable Minio shared;

    private final String password = UUID.randomUUID().toString();
    private final URI endpoint;
    private final S3Client client;

    private Minio(Path program) {
        ProcessGroup processes = new ProcessGroup(Workspace.temporaryDirectory());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> processes.destroy(Workspace.ports())));
        int port = processes
                .ports(List.of(PROGRAM), name -> Workspace.ports().claimAny(processes.directory()))
                .values()
                .iterator()
                .next();
        endpoint = URI.create("http://127.0.0.1:" + port);
        List<String> command = List.of(
                "env",
                "MINIO_ROOT_USER=" + USER,
                "MINIO_ROOT_PASSWORD=" + password,
                "MINIO_BROWSER=off",
                "MINIO_UPDATE=off",
                program.toString(),
                "server",
                "--address=" + endpoint.getAuthority(),
                "--certs-dir=" + processes.directory().resolve("certs"),
                processes.directory().resolve("data").toString());
        HealthCheck health = new HealthCheck(endpoint + "/minio/health/cluster", null);
        processes.declare(List.of(new ProcessSpec(PROGRAM, command, List.of(), health, "")));
        new ProcessSupervisor(processes).startAndAwait(List.of(PROGRAM));
        client = S3Client.builder()
                .endpointOverride(endpoint)
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .defaultsMode(DefaultsMode.STANDARD)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(USER, password)))
                .build();
    }

    public static boolean isInstalled() {
        return program().isPresent();
    }

    /** Skips the calling test unless {@code minio} is on the PATH. */
    public static synchronized Minio shared() {
        WithoutServers.refuse("MinIO");
        Assumptions.assumeTrue(isInstalled(), "minio is not on PATH");
        if (shared == null) {
            shared = new Minio(program().orElseThrow());
        }
        return shared;
    }

    public URI endpoint() {
        return endpoint;
    }

    /** An administrator's client, which the caller must not close. */
    public S3Client client() {
        return client;
    }

    /** Creates a bucket whose policy lets anyone read its objects. */
    public void createPublicBucket(String bucket) {
        client.createBucket(request -> request.bucket(bucket));
        client.putBucketPolicy(request -> request.bucket(bucket).policy("""
                {"Version": "2012-10-17", "Statement": [
                  {"Effect": "Allow", "Principal": "*", "Action": "s3:GetObject", "Resource": "arn:aws:s3:::%s/*"}]}
                """.formatted(bucket)));
    }

    /** Deletes it with all that it holds, by a header of MinIO's own. */
    public void deleteBucket(String bucket) {
        client.deleteBucket(request -> request.bucket(bucket)
                .overrideConfiguration(settings -> settings.putHeader("x-minio-force-delete", "true")));
    }

    public List<String> keys(String bucket, String prefix) {
        return client.listObjectsV2(request -> request.bucket(bucket).prefix(prefix)).contents().stream()
                .map(S3Object::key)
                .toList();
    }

    /** What makes hosted-cluster-service publish in a bucket of this store. */
    public Map<String, String> properties(String bucket) {
        return Map.ofEntries(
                Map.entry("hostplane.oidc.bucket", bucket),
                Map.entry("hostplane.oidc.endpoint", endpoint.toString()),
                Map.entry("hostplane.oidc.public-url", endpoint + "/" + bucket),
                Map.entry("hostplane.oidc.access-key-id", USER),
                Map.entry("hostplane.oidc.secret-access-key", password));
    }

    /** Creates a private bucket. Returns what makes control-plane-service keep backups there. */
    public Map<String, String> createBackupBucket(String bucket) {
        client.createBucket(request -> request.bucket(bucket));
        return backupProperties(bucket);
    }

    /** The same with Object Lock, under which nobody can remove or change a version for a day. */
    public Map<String, String> createLockedBackupBucket(String bucket) {
        client.createBucket(request -> request.bucket(bucket).objectLockEnabledForBucket(true));
        client.putObjectLockConfiguration(request -> request.bucket(bucket)
                .objectLockConfiguration(lock -> lock.objectLockEnabled("Enabled")
                        .rule(rule -> rule.defaultRetention(
                                kept -> kept.mode("COMPLIANCE").days(1)))));
        return backupProperties(bucket);
    }

    private Map<String, String> backupProperties(String bucket) {
        return Map.ofEntries(
                Map.entry("hostplane.backup.bucket", bucket),
                Map.entry("hostplane.backup.endpoint", endpoint.toString()),
                Map.entry("hostplane.backup.access-key-id", USER),
                Map.entry("hostplane.backup.secret-access-key", password),
                Map.entry("hostplane.backup.encryption-key", UUID.randomUUID().toString()));
    }

    /** Makes the bucket refuse what is larger, as a full one does. 0 lifts the limit. */
    public void limit(String bucket, long bytes) throws IOException {
        String quota = "{\"quota\":%d,\"size\":%<d,\"quotatype\":\"hard\"}".formatted(bytes);
        SdkHttpRequest signed = AwsV4HttpSigner.create()
                .sign(request -> request.identity(AwsBasicCredentials.create(USER, password))
                        .request(SdkHttpRequest.builder()
                                .method(SdkHttpMethod.PUT)
                                .uri(endpoint.resolve("/minio/admin/v3/set-bucket-quota?bucket=" + bucket))
                                .build())
                        .payload(ContentStreamProvider.fromUtf8String(quota))
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "s3")
                        .putProperty(AwsV4HttpSigner.REGION_NAME, "us-east-1"))
                .request();
        HttpURLConnection connection =
                (HttpURLConnection) signed.getUri().toURL().openConnection(java.net.Proxy.NO_PROXY);
        connection.setRequestMethod("PUT");
        connection.setDoOutput(true);
        signed.forEachHeader((name, values) -> connection.setRequestProperty(name, values.get(0)));
        connection.getOutputStream().write(quota.getBytes(UTF_8));
        connection.getInputStream().close();
    }

    private static Optional<Path> program() {
        return Programs.find(PROGRAM);
    }
}
