package io.hostplane.ignition;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;

/** Starts the service. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties(IgnitionProperties.class)
public final class IgnitionApplication {
    public static void main(String[] arguments) {
        SpringApplication.run(IgnitionApplication.class, arguments);
    }
}
