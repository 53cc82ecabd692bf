package io.hostplane.common.settings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.context.ApplicationListener;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Stops one of Hostplane's own services from starting with a {@code hostplane.*} property that no service has. */
public final class UnknownProperties implements ApplicationListener<ApplicationEnvironmentPreparedEvent> {
    /** Of all services and the command. One set of properties is often given to them all. */
    public static final Set<String> GROUPS = Set.of(
            "aws",
            "backup",
            "bmac",
            "cluster-api",
            "controller",
            "dashboards",
            "guests",
            "ignition",
            "installation",
            "kubernetes",
            "leader-election",
            "local",
            "management",
            "metrics",
            "oidc",
            "openshift",
            "openshift-etcd",
            "operations",
            "payload",
            "pki",
            "pods",
            "processes",
            "releases",
            "request-serving",
            "shard",
            "shared-ingress",
            "sizing",
            "take-over",
            "telemetry",
            "tenants",
            "webhooks");

    private static final ConfigurationPropertyName ROOT = ConfigurationPropertyName.of("hostplane");
    private static final String METADATA = "classpath*:META-INF/spring-configuration-metadata.json";

    @Override
    public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
        boolean ours = event.getSpringApplication().getAllSources().stream()
                .anyMatch(source ->
                        source instanceof Class<?> type && type.getName().startsWith("io.hostplane."));
        if (!ours) {
            return;
        }
        List<String> known = known();
        for (ConfigurationPropertySource source : ConfigurationPropertySources.get(event.getEnvironment())) {
            if (source instanceof IterableConfigurationPropertySource names) {
                // Variables and system properties also serve the command and the build.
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
        return GROUPS.stream()
                .map(ROOT::append)
                .filter(group -> group.isAncestorOf(name))
                .anyMatch(group -> known.stream().noneMatch(it -> it.startsWith(group + ".")));
    }

    /** From what the compiler has written beside the classes. */
    private static List<String> known() {
        try {
            List<String> names = new ArrayList<>();
            for (Resource metadata : new PathMatchingResourcePatternResolver().getResources(METADATA)) {
                // Spring's own are large, and so all are searched, not parsed.
                Pattern.compile("\"name\": \"(hostplane\\.[-a-z0-9]+\\.[-.a-z0-9]+)\"")
                        .matcher(metadata.getContentAsString(ISO_8859_1))
                        .results()
                        .forEach(match -> names.add(match.group(1)));
            }
            return names;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
