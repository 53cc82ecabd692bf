package io.hostplane.common;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.common.client.KubernetesProperties;
import io.hostplane.common.controller.ControllerProperties;
import io.hostplane.common.election.LeaderElectionProperties;
import io.hostplane.pki.Pki;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.NestedExceptionUtils;

class PropertiesTest {
    @EnableConfigurationProperties({
        KubernetesProperties.class,
        LeaderElectionProperties.class,
        ControllerProperties.class
    })
    static class AllProperties {}

    private final ApplicationContextRunner runner = new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(HostplaneAutoConfiguration.class))
            .withUserConfiguration(AllProperties.class)
            .withPropertyValues("spring.application.name=sample");

    @ParameterizedTest
    @CsvSource({
        "hostplane.pki.ca-lifetime=400d, EC",
        "hostplane.pki.key-algorithm=rsa-2048, RSA",
        "hostplane.pki.keyAlgorithm=RSA_2048, RSA"
    })
    void keysAreEcdsaUnlessThePropertySaysRsa(String property, String algorithm) {
        runner.withPropertyValues(property)
                .run(context -> assertThat(
                                context.getBean(Pki.class).newKey().getPublic().getAlgorithm())
                        .isEqualTo(algorithm));
    }

    @Test
    void anApplicationsOwnBeanWins() {
        Clock fixed = Clock.fixed(Instant.EPOCH, ZoneOffset.UTC);

        runner.withBean(Clock.class, () -> fixed)
                .run(context -> assertThat(context.getBean(Clock.class)).isSameAs(fixed));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hostplane.leader-election.renew-deadline=20s | hostplane.leader-election.lease-duration must be
            hostplane.leader-election.retry-period=2     | hostplane.leader-election.retry-period is 2 ms
            hostplane.leader-election.lease=5s           | hostplane.leader-election.lease
            hostplane.kubernetes.kubeconfig=/absent      | /absent, which is not a file
            hostplane.controller.workers=0               | hostplane.controller.workers must be 1 or more
            hostplane.pki.ca-lifetime=1d                 | hostplane.pki.ca-lifetime must be at least
            spring.application.name=My App               | Set spring.application.name
            """)
    void aWrongPropertyStopsTheStartAndIsNamed(String property, String message) {
        runner.withPropertyValues(property)
                .run(context -> assertThat(NestedExceptionUtils.getMostSpecificCause(context.getStartupFailure()))
                        .hasMessageContaining(message));
    }
}
