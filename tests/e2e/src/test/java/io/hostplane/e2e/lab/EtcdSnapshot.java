package io.hostplane.e2e.lab;

import io.hostplane.e2e.Command;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** What {@code etcdctl snapshot save} makes of an etcd that holds one ConfigMap. */
record EtcdSnapshot(Path file) {
    static final String CONFIG_MAP = "from-the-snapshot";

    private static final String BUCKET = "backups";
    private static final String SCRIPT = """
            set -e
            cd "$0"
            etcd --data-dir=data --listen-client-urls=http://127.0.0.1:2379 --advertise-client-urls=http://127.0.0.1:2379 \\
              --listen-peer-urls=http://127.0.0.1:2380 --log-level=error &
            trap "kill $!; wait" EXIT
            etcdctl --command-timeout=1m --dial-timeout=1m put "/registry/configmaps/default/$1" "$2"
            etcdctl snapshot save snapshot.db
            """;

    /** Runs an etcd on the loopback of the tests' own network namespace. */
    static EtcdSnapshot take(Path directory) {
        String object = """
                {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"namespace": "default", "name": "%s"}}""".formatted(CONFIG_MAP);
        Command.run(Map.of(), "", List.of("bash", "-c", SCRIPT, directory.toString(), CONFIG_MAP, object))
                .succeeded();
        return new EtcdSnapshot(directory.resolve("snapshot.db"));
    }

    /** Puts it in a cluster's directory of the bucket that tests/lab/config/values.yaml names. Returns its URL. */
    String upload(Lab lab, String namespace, String cluster) {
        String key = namespace + "/" + cluster + "/snapshot.db";
        try (S3Client bucket = S3Client.builder()
                .endpointOverride(URI.create("http://" + lab.nodeIpv4() + ":9000"))
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .defaultsMode(DefaultsMode.STANDARD)
                .credentialsProvider(
                        StaticCredentialsProvider.create(AwsBasicCredentials.create("lab", "only-in-the-lab")))
                .build()) {
            bucket.putObject(request -> request.bucket(BUCKET).key(key), file);
        }
        return "s3://" + BUCKET + "/" + key;
    }
}
