package io.hostplane.support.network;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.common.HostplaneAutoConfiguration;
import io.hostplane.common.client.KubernetesAutoConfiguration;
import io.hostplane.common.leader.Leadership;
import io.hostplane.support.registry.ReleaseAutoConfiguration;
import io.hostplane.support.registry.Releases;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class NetworkAutoConfigurationTest {
    private static final class Standby implements Leadership {
        @Override
        public OptionalLong term() {
            return OptionalLong.empty();
        }

        @Override
        public boolean isSettled() {
            return true;
        }
    }

    private final ApplicationContextRunner runner = new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(NetworkAutoConfiguration.class, ReleaseAutoConfiguration.class));

    @Test
    void withoutAClusterThereIsNoAddressGuard() {
        runner.run(context -> assertThat(context).hasSingleBean(Releases.class).doesNotHaveBean(Destinations.class));
    }

    @Test
    void withAClusterThereIsOneAddressGuardWhichMayBeTheApplicationsOwn(@TempDir Path directory) throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            Path kubeconfig = Files.writeString(directory.resolve("kubeconfig"), """
                    current-context: test
                    contexts: [{name: test, context: {cluster: test}}]
                    clusters: [{name: test, cluster: {server: "http://127.0.0.1:%d"}}]
                    """.formatted(silent.getLocalPort()));
            ApplicationContextRunner connected = runner.withConfiguration(
                            AutoConfigurations.of(HostplaneAutoConfiguration.class, KubernetesAutoConfiguration.class))
                    .withBean(Leadership.class, Standby::new)
                    .withPropertyValues(
                            "spring.application.name=sample", "hostplane.kubernetes.kubeconfig=" + kubeconfig);

            connected.run(context -> assertThat(context).hasSingleBean(Destinations.class));
            connected
                    .withBean("own", Destinations.class)
                    .run(context ->
                            assertThat(context).getBeanNames(Destinations.class).containsExactly("own"));
        }
    }
}
