package io.hostplane.common;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.support.ResourcePropertySource;

/** Adds the starter's defaults for Spring's own properties, below every other source. */
final class StarterDefaults implements EnvironmentPostProcessor {
    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        // Where two active profiles set a property, the one that is named first here wins.
        Stream.of("json-logs", "large-fleet", "production", "trial", "local")
                .filter(environment::matchesProfiles)
                .forEach(profile -> environment.getPropertySources().addLast(load(profile)));
        environment.getPropertySources().addLast(load("defaults"));
        // These would show keys and tokens, so no property can expose them.
        environment
                .getPropertySources()
                .addFirst(new MapPropertySource(
                        "hostplane-never-exposed",
                        Stream.of("heapdump", "env", "configprops")
                                .collect(toMap(id -> "management.endpoint." + id + ".access", id -> "none"))));
    }

    private static ResourcePropertySource load(String name) {
        try {
            return new ResourcePropertySource(
                    "hostplane-" + name, new ClassPathResource(name + ".properties", StarterDefaults.class));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
