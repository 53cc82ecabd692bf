package io.hostplane.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.access.AccessAutoConfiguration;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.client.KubernetesAutoConfiguration;
import io.hostplane.common.client.ManagementClients;
import io.hostplane.common.controller.ControllerAutoConfiguration;
import io.hostplane.common.election.LeaderElectionAutoConfiguration;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.leader.NotLeadingException;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.management.ManagementSettingsCache;
import io.hostplane.common.plan.PlanService;
import io.hostplane.common.release.EgressAutoConfiguration;
import io.hostplane.common.release.ReleaseProperties;
import io.hostplane.common.status.StatusWriter;
import io.hostplane.pki.Pki;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.OptionalLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.web.context.support.GenericWebApplicationContext;

/** The starter's wiring. The kubeconfig names a port of this test at which nothing answers. */
class AutoConfigurationsTest {
    private static final AutoConfigurations STARTER = AutoConfigurations.of(
            HostplaneAutoConfiguration.class,
            KubernetesAutoConfiguration.class,
            LeaderElectionAutoConfiguration.class,
            ControllerAutoConfiguration.class,
            EgressAutoConfiguration.class,
            AccessAutoConfiguration.class);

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

    private ServerSocket silent;
    private String[] properties;

    @BeforeEach
    void writeKubeconfig(@TempDir Path directory) throws IOException {
        silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        Path kubeconfig = Files.writeString(directory.resolve("kubeconfig"), """
                current-context: test
                contexts: [{name: test, context: {cluster: test, namespace: operators}}]
                clusters: [{name: test, cluster: {server: "http://127.0.0.1:%d"}}]
                """.formatted(silent.getLocalPort()));
        properties = new String[] {
            "spring.application.name=sample",
            "hostplane.kubernetes.kubeconfig=" + kubeconfig,
            // A context closes only once its request for the Lease has timed out.
            "hostplane.leader-election.retry-period=100ms",
            "hostplane.leader-election.renew-deadline=300ms"
        };
    }

    @AfterEach
    void closePort() throws IOException {
        silent.close();
    }

    @Test
    void aServiceGetsEveryBeanThatAControllerMayInject() {
        runner().run(context -> {
            assertThat(context)
                    .hasSingleBean(Clock.class)
                    .hasSingleBean(Pki.class)
                    .hasSingleBean(ManagementClients.class)
                    .hasSingleBean(KubernetesClient.class)
                    .hasSingleBean(ApiDiscovery.class)
                    .hasSingleBean(Leadership.class)
                    .hasSingleBean(StatusWriter.class)
                    .hasSingleBean(PlanService.class)
                    .hasSingleBean(ManagementSettingsCache.class)
                    .hasBean("leaderElection")
                    .hasBean("controllers");
            assertThat(context.getBean(ServiceIdentity.class).name()).isEqualTo("hostplane-sample");
            assertThat(context.getBean(OperatorNamespace.class)).isEqualTo(new OperatorNamespace("operators"));
            assertThat(context.getBean(KubernetesClient.class)
                            .getConfiguration()
                            .getRequestRetryBackoffLimit())
                    .isEqualTo(5);
        });
    }

    @Test
    void anApplicationsOwnLeadershipReplacesTheElectionAndFencesTheClient() {
        standby().run(context -> {
            assertThat(context).doesNotHaveBean("leaderElection");
            assertThatThrownBy(() -> context.getBean(KubernetesClient.class)
                            .resource(new ConfigMapBuilder()
                                    .withNewMetadata()
                                    .withName("refused")
                                    .endMetadata()
                                    .build())
                            .create())
                    .hasStackTraceContaining(NotLeadingException.class.getName());
        });
    }

    @Test
    void anApplicationsOwnBeansReplaceTheStartersOwn() {
        ServiceIdentity identity = new ServiceIdentity("own", "1", "replica");
        OperatorNamespace namespace = new OperatorNamespace("own");
        StatusWriter statusWriter = new StatusWriter(Clock.systemUTC(), identity);

        standby()
                .withBean("ownIdentity", ServiceIdentity.class, () -> identity)
                .withBean("ownNamespace", OperatorNamespace.class, () -> namespace)
                .withBean("ownStatusWriter", StatusWriter.class, () -> statusWriter)
                .withBean("ownSettings", ManagementSettingsCache.class)
                .run(context -> {
                    assertThat(context).getBean(ServiceIdentity.class).isSameAs(identity);
                    assertThat(context).getBean(OperatorNamespace.class).isSameAs(namespace);
                    assertThat(context).getBean(StatusWriter.class).isSameAs(statusWriter);
                    assertThat(context)
                            .getBeanNames(ManagementSettingsCache.class)
                            .containsExactly("ownSettings");
                });
    }

    @Test
    void withoutAClusterTheEgressPropertiesAreStillBound() {
        new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(EgressAutoConfiguration.class))
                .run(context -> assertThat(context)
                        .hasSingleBean(ReleaseProperties.class)
                        .doesNotHaveBean(ManagementSettingsCache.class));
    }

    @Test
    void theActuatorIsGuardedWhereverThereIsAWebServer() {
        webRunner().run(context -> assertThat(context).hasBean("actuatorGuard"));
        standby().run(context -> assertThat(context).hasNotFailed().doesNotHaveBean("actuatorGuard"));
    }

    @Test
    void withoutSpringsWebLibraryThereIsNoGuard() {
        standby()
                .withClassLoader(new FilteredClassLoader(GenericWebApplicationContext.class))
                .run(context -> assertThat(context).hasNotFailed().doesNotHaveBean("actuatorGuard"));
    }

    private ApplicationContextRunner runner() {
        return new ApplicationContextRunner().withConfiguration(STARTER).withPropertyValues(properties);
    }

    private ApplicationContextRunner standby() {
        return runner().withBean(Leadership.class, Standby::new);
    }

    private WebApplicationContextRunner webRunner() {
        return new WebApplicationContextRunner()
                .withConfiguration(STARTER)
                .withPropertyValues(properties)
                .withBean(Leadership.class, Standby::new);
    }
}
