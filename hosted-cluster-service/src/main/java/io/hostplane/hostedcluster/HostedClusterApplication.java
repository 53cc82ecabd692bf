package io.hostplane.hostedcluster;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

/** Starts the service. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
@SuppressWarnings("PrivateConstructorForUtilityClass") // Spring makes an instance.
public final class HostedClusterApplication {
    public static void main(String[] arguments) {
        SpringApplication.run(HostedClusterApplication.class, arguments);
    }
}
