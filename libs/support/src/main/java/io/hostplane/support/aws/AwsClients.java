package io.hostplane.support.aws;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.common.release.Egress;
import io.hostplane.common.status.Problem;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.retry.RetryMode;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;

/** What all clients of AWS have in common. None of the SDK is loaded before this is. */
public final class AwsClients {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);

    private AwsClients() {}

    public static <B extends AwsClientBuilder<B, ?> & AwsSyncClientBuilder<B, ?>> B configure(
            B builder, String region, @Nullable URI endpoint, AccessKey key, Egress egress) {
        return configure(
                builder,
                region,
                endpoint,
                key.isAbsent() ? new DefaultCredentials(region, egress) : credentials(key),
                egress);
    }

    static <B extends AwsClientBuilder<B, ?> & AwsSyncClientBuilder<B, ?>> B configure(
            B builder, String region, @Nullable URI endpoint, AwsCredentialsProvider credentials, Egress egress) {
        if (endpoint != null) {
            builder.endpointOverride(endpoint);
        }
        return builder.region(Region.of(region))
                .credentialsProvider(credentials)
                // The mode "auto", which a variable can choose, asks the instance metadata service.
                .defaultsMode(DefaultsMode.STANDARD)
                .httpClientBuilder(Apache5HttpClient.builder()
                        .socketTimeout(TIMEOUT)
                        .httpRoutePlanner(egress.routes())
                        .credentialsProvider(egress.proxyLogins())
                        .tlsSocketStrategy(egress.tls()))
                .overrideConfiguration(settings -> settings.apiCallTimeout(TIMEOUT)
                        .retryStrategy(RetryMode.STANDARD)
                        .defaultProfileFile(ProfileFile.aggregator().build()));
    }

    /** A file is read for each request, so a rotated key needs no restart. */
    private static AwsCredentialsProvider credentials(AccessKey key) {
        return key.isInline()
                ? StaticCredentialsProvider.create(AwsBasicCredentials.create(key.id(), key.secret()))
                : () -> read(key.file());
    }

    /** The server's own message holds a request ID, and would change a condition at every attempt. */
    public static String code(AwsServiceException refusal) {
        return requireNonNullElse(refusal.awsErrorDetails().errorCode(), "HTTP " + refusal.statusCode());
    }

    private static AwsCredentials read(String file) {
        Map<String, String> entries;
        try {
            entries = ProfileFile.builder()
                    .type(ProfileFile.Type.CREDENTIALS)
                    .content(Files.readString(Path.of(file)).replaceFirst("^\uFEFF", ""))
                    .build()
                    .profile("default")
                    .map(Profile::properties)
                    .orElse(Map.of());
        } catch (IOException | IllegalArgumentException e) {
            // The parser's message could quote a key.
            entries = Map.of();
        }
        String id = entries.getOrDefault("aws_access_key_id", "");
        String secret = entries.getOrDefault("aws_secret_access_key", "");
        if (id.isEmpty() || secret.isEmpty()) {
            throw Problem.invalid(
                    "The credentials file %s has no profile [default] with aws_access_key_id and aws_secret_access_key. Add them: no role is assumed."
                            .formatted(file));
        }
        String token = entries.get("aws_session_token");
        return token == null ? AwsBasicCredentials.create(id, secret) : AwsSessionCredentials.create(id, secret, token);
    }
}
