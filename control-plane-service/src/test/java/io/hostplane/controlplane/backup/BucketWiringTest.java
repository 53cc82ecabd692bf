package io.hostplane.controlplane.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.awspring.cloud.s3.S3Template;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.management.ManagementSettingsCache;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import software.amazon.awssdk.services.s3.S3Client;

class BucketWiringTest {
    private final ApplicationContextRunner runner =
            new ApplicationContextRunner().withUserConfiguration(Backups.class, Bucket.class);

    @Test
    void withoutABucketThereIsNoClientAndTheSdkIsNotNeeded() {
        runner.withClassLoader(new FilteredClassLoader("software.amazon"))
                .withPropertyValues("hostplane.backup.bucket=")
                .run(context -> assertThat(context)
                        .hasSingleBean(Backups.class)
                        .doesNotHaveBean(Bucket.class)
                        .doesNotHaveBean("s3ClientBuilder"));
    }

    @Test
    void withABucketSpringCloudAwsMakesTheClientFromHostplanesProperties() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            String url = "http://127.0.0.1:" + silent.getLocalPort();
            Config config = Config.empty();
            config.setMasterUrl(url);

            runner.withBean(
                            KubernetesClient.class,
                            () -> new KubernetesClientBuilder()
                                    .withConfig(config)
                                    .build())
                    .withBean(OperatorNamespace.class, "default")
                    .withBean(ManagementSettingsCache.class)
                    .withPropertyValues(
                            "hostplane.backup.bucket=backups",
                            "hostplane.backup.region=eu-west-1",
                            "hostplane.backup.endpoint=" + url,
                            "hostplane.backup.access-key-id=id",
                            "hostplane.backup.secret-access-key=secret",
                            "hostplane.backup.encryption-key=" + "k".repeat(32))
                    .run(context -> {
                        assertThat(context).hasSingleBean(S3Template.class).hasSingleBean(S3Client.class);
                        assertThat(context.getBean(Backups.class).store()).isSameAs(context.getBean(Bucket.class));
                        var client = context.getBean(S3Client.class).serviceClientConfiguration();
                        assertThat(client.endpointOverride()).contains(URI.create(url));
                        assertThat(client.region().id()).isEqualTo("eu-west-1");
                    });
        }
    }
}
