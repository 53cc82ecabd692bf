package io.hostplane.guestconfig;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.core.env.StandardEnvironment;

class ProfilesTest {
    @ParameterizedTest
    @CsvSource({"json-logs, 32", "trial, 8", "production, 32", "production trial, 32", "large-fleet trial, 64"})
    void thisServiceHasMoreWorkersThanTheOthersInEveryProfile(String profiles, String workers) {
        StandardEnvironment environment = new StandardEnvironment();
        environment.setActiveProfiles(profiles.split(" ", -1));

        ConfigDataEnvironmentPostProcessor.applyTo(environment);

        assertThat(environment.getProperty("hostplane.controller.workers")).isEqualTo(workers);
    }
}
