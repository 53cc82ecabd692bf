package io.hostplane.controlplane.backup;

import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.management.ManagementSettings;
import io.hostplane.common.release.Egress;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.runtime.HostedClusters;
import io.hostplane.support.aws.Buckets;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.Minio;
import io.hostplane.testing.WithApiServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.ObjectVersion;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.model.Credentials;
import software.amazon.awssdk.utils.Md5Utils;

/** On a real MinIO with Object Lock. The AWS SDK's variables are given as its system properties. */
@WithApiServer
class BucketTest {
    private static final String CLUSTER = "gone/c";
    private static final String ROLE = "arn:aws:iam::123456789012:role/backups";

    private final Minio minio = Minio.shared();
    private final String bucket = "locked-" + UUID.randomUUID();
    private final Map<String, String> properties = new HashMap<>(minio.createLockedBackupBucket(bucket));
    private final Properties before = (Properties) System.getProperties().clone();
    private final List<HttpServer> servers = new ArrayList<>();

    @TempDir
    Path directory;

    @BeforeEach
    void hideThisMachinesCredentials() {
        System.setProperty("aws.disableEc2Metadata", "true");
        System.setProperty(
                "aws.sharedCredentialsFile", directory.resolve("none").toString());
        System.setProperty("aws.configFile", directory.resolve("none").toString());
    }

    @AfterEach
    void cleanUp() {
        System.getProperties().keySet().retainAll(before.keySet());
        System.getProperties().putAll(before);
        servers.forEach(server -> server.stop(0));
    }

    @Test
    void backupsAndKeysExpireAndTheirLockedVersionsStay(ApiServer server) {
        String management = HostedClusters.managementUid(server.client());
        BackupName first = new BackupName(Instant.EPOCH, "a", false);
        BackupName second = new BackupName(Instant.EPOCH.plusSeconds(1), "a", false);
        properties.put("hostplane.backup.deleted-retention", "1s");

        try (Backups backups = new Backups(bind(), store())) {
            for (BackupName name : List.of(first, second)) {
                backups.take(CLUSTER, name, manifest(name.toString(), management), () -> {}, entries -> {});
                backups.saveKeys(CLUSTER, "a", manifest(name.toString(), management), () -> {});
            }
            assertThat(backups.open(CLUSTER + "/keys-a", Optional.empty()).identity())
                    .isEqualTo(second.toString());

            backups.expire(CLUSTER, "a", 1, () -> {});
            assertThat(backups.catalog(CLUSTER).backups()).containsExactly(second);
            assertThatThrownBy(() -> backups.read(CLUSTER, first.toString(), Optional.empty()))
                    .isInstanceOf(InvalidBackupException.class);
            assertThatThrownBy(() -> backups.store().writtenAt(CLUSTER + "/" + first))
                    .isInstanceOf(InvalidBackupException.class);

            try (DeletedClusters unused =
                    new DeletedClusters(backups, server.client(), new Leading(), Clock.systemUTC())) {
                eventually(() -> assertThat(backups.store().list("")).isEmpty());
            }
        }
        List<ObjectVersion> versions = minio.client()
                .listObjectVersions(request -> request.bucket(bucket))
                .versions();
        assertThat(versions)
                .map(version -> version.key().replaceFirst(".*/", "").replaceFirst("^deleted-.*", "the mark"))
                .containsExactlyInAnyOrder(first.toString(), second.toString(), "keys-a", "keys-a", "the mark");
        assertThat(versions)
                .allSatisfy(version -> assertThatThrownBy(() -> minio.client()
                                .deleteObject(request -> request.bucket(bucket)
                                        .key(version.key())
                                        .versionId(version.versionId())))
                        .hasMessageContaining("WORM protected"));
    }

    @Test
    void whatAKilledUploadLeftGoesAfterADayThoughItsClusterNeverUploadsAgain(ApiServer server) throws IOException {
        String foreign = "others/data/large.tar";
        List<String> keys = List.of(CLUSTER + "/" + new BackupName(Instant.EPOCH, "a", false), foreign);
        for (String key : keys) {
            minio.client()
                    .createMultipartUpload(request -> request.bucket(bucket).key(key));
        }
        Path fragment = Files.createFile(
                Files.createDirectories(directory.resolve(CLUSTER)).resolve(".1.unfinished"));
        // MinIO also lists the uploads to other tests' buckets.
        Supplier<Stream<String>> uploads =
                () -> minio.client().listMultipartUploads(request -> request.bucket(bucket)).uploads().stream()
                        .map(MultipartUpload::key)
                        .filter(keys::contains);
        properties.put("hostplane.backup.deleted-retention", "1s");

        sweep(
                server,
                () -> assertThat(uploads.get()).hasSize(2),
                () -> assertThat(uploads.get()).containsExactly(foreign));

        properties.keySet().retainAll(List.of("hostplane.backup.deleted-retention"));
        properties.put("hostplane.backup.directory", directory.toString());
        sweep(
                server,
                () -> assertThat(fragment).exists(),
                () -> assertThat(fragment).doesNotExist());
    }

    private void sweep(ApiServer server, Runnable withinADay, Runnable afterADay) {
        try (Backups backups = new Backups(bind(), bind().directory().isEmpty() ? store() : null)) {
            backups.store().removeAbandoned("", Instant.now().plus(Duration.ofHours(23)), () -> {});
            withinADay.run();
            try (DeletedClusters unused = new DeletedClusters(
                    backups, server.client(), new Leading(), Clock.offset(Clock.systemUTC(), Duration.ofHours(25)))) {
                eventually(afterADay::run);
            }
        }
    }

    /** Amazon demands this under Object Lock. MinIO only checks a checksum that it is sent. */
    @Test
    void eachPartHasItsChecksum() throws IOException {
        List<String> parts = new CopyOnWriteArrayList<>();
        properties.put("hostplane.backup.endpoint", serve(exchange -> {
            byte[] body = exchange.getRequestBody().readAllBytes();
            if (exchange.getRequestMethod().equals("PUT")) {
                parts.add(body.length + " "
                        + Md5Utils.md5AsBase64(body)
                                .equals(exchange.getRequestHeaders().getFirst("Content-MD5")));
            }
            answer(exchange, 200, "<Result><UploadId>1</UploadId></Result>");
        }));

        try (Bucket store = store()) {
            store.upload(CLUSTER + "/large", () -> {}, target -> target.write(random((8 << 20) + 5)));
        }

        assertThat(parts).containsExactly("8388608 true", "5 true");
    }

    @Test
    void aWebIdentityIsExchangedForCredentialsAndARefusalNamesTheRole() throws IOException {
        Credentials session = sessionOfMinio();
        System.setProperty("aws.endpointUrlSts", serve(exchange -> {
            String form = URLDecoder.decode(new String(exchange.getRequestBody().readAllBytes(), UTF_8), UTF_8);
            if (List.of(form.split("&", -1)).containsAll(List.of("RoleArn=" + ROLE, "WebIdentityToken=trusted"))) {
                answer(exchange, 200, """
                        <AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>
                          <AccessKeyId>%s</AccessKeyId><SecretAccessKey>%s</SecretAccessKey>
                          <SessionToken>%s</SessionToken><Expiration>%s</Expiration>
                        </Credentials><AssumedRoleUser><Arn>%s</Arn></AssumedRoleUser>
                        </AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>
                        """.formatted(
                                session.accessKeyId(),
                                session.secretAccessKey(),
                                session.sessionToken(),
                                session.expiration(),
                                ROLE));
            } else {
                answer(exchange, 403, "<ErrorResponse><Error><Code>AccessDenied</Code></Error></ErrorResponse>");
            }
        }));
        Path token = Files.writeString(directory.resolve("token"), "unknown");
        System.setProperty("aws.webIdentityTokenFile", token.toString());
        System.setProperty("aws.roleArn", ROLE);
        removeKey();
        byte[] content = random((8 << 20) + 5);

        try (Bucket store = store()) {
            assertThatThrownBy(() -> store.list(""))
                    .isInstanceOf(Problem.class)
                    .hasMessageContainingAll("AccessDenied", ROLE, "trust policy");

            Files.writeString(token, "trusted");
            store.upload(CLUSTER + "/large", () -> {}, target -> target.write(content));
            assertThat(store.read(CLUSTER + "/large", InputStream::readAllBytes))
                    .isEqualTo(content);
        }
    }

    @Test
    void withoutAKeyTheSdkSearchesAndAFruitlessSearchIsExplained() {
        Map<String, String> withKey = Map.copyOf(properties);
        removeKey();

        try (Bucket store = store()) {
            assertThatThrownBy(() -> store.list(""))
                    .isInstanceOf(Problem.class)
                    .hasMessageContaining("serviceAccountAnnotations");

            System.setProperty("aws.accessKeyId", withKey.get("hostplane.backup.access-key-id"));
            System.setProperty("aws.secretAccessKey", withKey.get("hostplane.backup.secret-access-key"));
            assertThat(store.list("")).isEmpty();
        }
    }

    /** Temporary credentials that MinIO takes only with their token. */
    private Credentials sessionOfMinio() {
        try (StsClient sts = StsClient.builder()
                .endpointOverride(minio.endpoint())
                .region(Region.US_EAST_1)
                .defaultsMode(DefaultsMode.STANDARD)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(
                        properties.get("hostplane.backup.access-key-id"),
                        properties.get("hostplane.backup.secret-access-key"))))
                .build()) {
            return sts.assumeRole(request -> request.durationSeconds(3600)).credentials();
        }
    }

    private void removeKey() {
        properties.keySet().removeIf(name -> name.contains("access-key"));
    }

    private BackupProperties bind() {
        return new Binder(new MapConfigurationPropertySource(properties))
                .bindOrCreate(BackupProperties.PREFIX, BackupProperties.class);
    }

    private Bucket store() {
        return new Bucket(
                bind(),
                Buckets.builder(bind().settings(), new Egress(() -> ManagementSettings.NONE))
                        .build());
    }

    private String serve(HttpHandler handler) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getAllByName("127.0.0.1")[0], 0), 0);
        server.createContext("/", handler);
        server.start();
        servers.add(server);
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private static void answer(HttpExchange exchange, int status, String text) throws IOException {
        byte[] body = text.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        new Random(1).nextBytes(bytes);
        return bytes;
    }

    private static BackupManifest manifest(String identity, String management) {
        Origin origin = new Origin(
                Origin.FORMAT_VERSION, management, "", "", Origin.NO_ADDRESS, Map.of(), List.of(), List.of());
        return new BackupManifest(identity, Instant.EPOCH, "kube-apiserver:v1.34.3", List.of(), 0, Map.of(), origin);
    }

    private static final class Leading implements Leadership {
        @Override
        public OptionalLong term() {
            return OptionalLong.of(1);
        }

        @Override
        public boolean isSettled() {
            return true;
        }
    }
}
