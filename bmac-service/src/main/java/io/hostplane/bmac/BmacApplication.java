package io.hostplane.bmac;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;

/** Starts the service. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties(BmacProperties.class)
public final class BmacApplication {
    public static void main(String[] arguments) {
        SpringApplication.run(BmacApplication.class, arguments);
    }
}
