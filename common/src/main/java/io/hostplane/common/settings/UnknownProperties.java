package io.hostplane.common.settings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.context.ApplicationListener;
import org.springframework.core.env.Environment;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Stops one of Hostplane's own services from starting with a {@code hostplane.*} property that no service has. */
public final class UnknownProperties implements ApplicationListener<ApplicationEnvironmentPreparedEvent> {
    private static final ConfigurationPropertyName ROOT = ConfigurationPropertyName.of("hostplane");
    private static final String METADATA = "classpath*:META-INF/spring-configuration-metadata.json";
    private static final String GROUPS = "classpath*:META-INF/hostplane/property-groups";

    @Override
    public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
        check(event.getSpringApplication(), event.getEnvironment());
    }

    /** Throws {@link WrongSetting} for the first unknown property. */
    public static void check(SpringApplication application, Environment environment) {
        boolean ours = application.getAllSources().stream()
                .anyMatch(source ->
                        source instanceof Class<?> type && type.getName().startsWith("io.hostplane."));
        if (!ours) {
            return;
        }
        List<String> known = known();
        for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
            if (source instanceof IterableConfigurationPropertySource names) {
                // Environment variables and system properties also serve the command and the build, so only near
                // misses are refused there.
                boolean shared = !new UnboundElementsSourceFilter().apply(source);
                names.stream().filter(ROOT::isAncestorOf).forEach(name -> check(name, known, shared));
            }
        }
    }

    private static void check(ConfigurationPropertyName name, List<String> known, boolean nearMissesOnly) {
        Optional<String> meant = Spelling.nearest(name.toString(), known);
        boolean fine = nearMissesOnly
                ? meant.filter(it -> !Spelling.plain(name.toString()).startsWith(Spelling.plain(it)))
                        .isEmpty()
                : known.stream()
                                .map(ConfigurationPropertyName::of)
                                .anyMatch(it -> it.equals(name) || it.isAncestorOf(name))
                        || isAnotherServices(name, known);
        if (!fine) {
            throw new WrongSetting("%s is no property. %s"
                    .formatted(
                            name,
                            meant.map("Did you mean %s?"::formatted)
                                    .orElse("docs/reference/configuration.md lists them.")));
        }
    }

    private static boolean isAnotherServices(ConfigurationPropertyName name, List<String> known) {
        return groups().stream()
                .map(ROOT::append)
                .filter(group -> group.isAncestorOf(name))
                .anyMatch(group -> known.stream().noneMatch(it -> it.startsWith(group + ".")));
    }

    /** The groups of properties that other services may have, as the modules on the class path declare them. */
    public static List<String> groups() {
        return find(GROUPS, "(?m)^([-a-z0-9]+)$");
    }

    /** This service's own properties. Spring's metadata files are large, so they are searched and not parsed. */
    private static List<String> known() {
        return find(METADATA, "\"name\": \"(hostplane\\.[-a-z0-9]+\\.[-.a-z0-9]+)\"");
    }

    private static List<String> find(String resources, String pattern) {
        try {
            List<String> names = new ArrayList<>();
            for (Resource resource : new PathMatchingResourcePatternResolver().getResources(resources)) {
                Pattern.compile(pattern)
                        .matcher(resource.getContentAsString(ISO_8859_1))
                        .results()
                        .forEach(match -> names.add(match.group(1)));
            }
            return names;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
