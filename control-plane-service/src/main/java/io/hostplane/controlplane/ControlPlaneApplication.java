package io.hostplane.controlplane;

import io.hostplane.controlplane.runtime.ControlPlaneRuntime;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Profile;

/** Starts the service. */
@SpringBootApplication(proxyBeanMethods = false)
public final class ControlPlaneApplication {
    public static void main(String[] arguments) {
        SpringApplication.run(ControlPlaneApplication.class, arguments);
    }

    @Bean
    @Profile("!local")
    @SuppressWarnings("DoNotCallSuggester")
    ControlPlaneRuntime noRuntime() {
        throw new IllegalStateException(
                "control-plane-service runs control planes as processes of this machine, and must be asked to: start it with --spring.profiles.active=local.");
    }
}
