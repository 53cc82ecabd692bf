package io.hostplane.common;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.common.client.KubernetesProperties;
import io.hostplane.common.controller.ControllerProperties;
import io.hostplane.common.election.LeaderElectionProperties;
import io.hostplane.common.release.ReleaseProperties;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class ProfilesTest {
    @EnableConfigurationProperties({
        KubernetesProperties.class,
        LeaderElectionProperties.class,
        ControllerProperties.class,
        ReleaseProperties.class
    })
    static class Tuned {}

    @ParameterizedTest
    @CsvSource({
        "default,                 8, 15",
        "trial,                   4, 15",
        "production,             16, 30",
        "large-fleet,            32, 60",
        "production large-fleet, 32, 60",
        "large-fleet production, 32, 60"
    })
    void aProfileTunesTheService(String profiles, int workers, long leaseSeconds) {
        new ApplicationContextRunner()
                .withUserConfiguration(Tuned.class)
                .withInitializer(context -> {
                    context.getEnvironment().setActiveProfiles(profiles.split(" ", -1));
                    new StarterDefaults().postProcessEnvironment(context.getEnvironment(), new SpringApplication());
                })
                .run(context -> {
                    assertThat(context.getBean(ControllerProperties.class).workers())
                            .isEqualTo(workers);
                    assertThat(context.getBean(LeaderElectionProperties.class).leaseDuration())
                            .hasSeconds(leaseSeconds);
                });
    }
}
