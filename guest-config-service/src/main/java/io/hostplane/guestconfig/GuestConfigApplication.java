package io.hostplane.guestconfig;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;

/** Starts the service. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties(GuestProperties.class)
public final class GuestConfigApplication {
    public static void main(String[] arguments) {
        SpringApplication.run(GuestConfigApplication.class, arguments);
    }
}
