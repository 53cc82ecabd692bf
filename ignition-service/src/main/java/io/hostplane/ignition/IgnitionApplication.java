package io.hostplane.ignition;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Starts the service. */
@SpringBootApplication(proxyBeanMethods = false)
public final class IgnitionApplication {
    public static void main(String[] arguments) {
        SpringApplication.run(IgnitionApplication.class, arguments);
    }
}
