package io.hostplane.hostedcluster.hypershift.options;

import static java.util.stream.Collectors.toMap;

import io.hostplane.common.settings.Spelling;
import io.hostplane.common.settings.WrongSetting;
import io.hostplane.hostedcluster.HostedClusterApplication;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.core.env.CommandLinePropertySource;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.StandardEnvironment;

/** Maps HyperShift's flags and environment variables to properties. A property given in the same place takes precedence. */
final class OriginalOptions implements ApplicationListener<ApplicationEnvironmentPreparedEvent> {
    private static final String COMMAND_LINE = CommandLinePropertySource.COMMAND_LINE_PROPERTY_SOURCE_NAME;
    private static final String VARIABLES = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;

    /** HyperShift's command, and the flags of Spring that have no dot. */
    private static final Set<String> IGNORED = Set.of("run", "--debug", "--trace");

    private static final Map<String, Option> FLAGS =
            Option.ALL.stream().filter(Option::isFlag).collect(toMap(Option::name, flag -> flag));

    @Override
    public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
        if (!event.getSpringApplication().getAllSources().contains(HostedClusterApplication.class)) {
            return;
        }
        MutablePropertySources sources = event.getEnvironment().getPropertySources();
        if (sources.contains(COMMAND_LINE)) {
            sources.addAfter(
                    COMMAND_LINE, new MapPropertySource("hypershift-flags", ofFlags(List.of(event.getArgs()))));
        }
        sources.addAfter(
                VARIABLES,
                new MapPropertySource(
                        "hypershift-variables",
                        ofVariables(event.getEnvironment().getSystemEnvironment())));
    }

    static Map<String, Object> ofFlags(List<String> arguments) {
        Map<String, Object> properties = new TreeMap<>();
        Iterator<String> rest = arguments.iterator();
        while (rest.hasNext()) {
            String[] parts = rest.next().split("=", 2);
            Option flag = FLAGS.get(parts[0]);
            if (flag != null) {
                flag.properties(parts.length == 2 ? parts[1] : unattachedValue(flag, rest))
                        .forEach((name, value) -> properties.merge(
                                name,
                                value,
                                (earlier, later) -> flag.form() == Option.Form.LIST ? earlier + "," + later : later));
            } else if (!IGNORED.contains(parts[0]) && !(parts[0].startsWith("--") && parts[0].contains("."))) {
                throw unknown(parts[0]);
            }
        }
        return properties;
    }

    static Map<String, Object> ofVariables(Map<String, Object> variables) {
        Map<String, Object> properties = new TreeMap<>();
        Option.ALL.stream()
                .filter(option -> !option.isFlag())
                .forEach(option -> properties.putAll(option.properties(
                        variables.getOrDefault(option.name(), "").toString())));
        return properties;
    }

    private static String unattachedValue(Option flag, Iterator<String> rest) {
        if (flag.form() == Option.Form.SWITCH) {
            return "true";
        }
        String value = rest.hasNext() ? rest.next() : "--";
        if (value.startsWith("--")) {
            throw new WrongSetting("%s has no value. Write %1$s=VALUE.".formatted(flag.name()));
        }
        return value;
    }

    private static WrongSetting unknown(String argument) {
        if (argument.equals("init")) {
            return new WrongSetting(
                    "There is no command init: the service itself follows the management cluster's CAs. Remove that container.");
        }
        return new WrongSetting("%s is no flag. %s"
                .formatted(
                        argument,
                        Spelling.nearest(argument, FLAGS.keySet())
                                .map("Did you mean %s?"::formatted)
                                .orElse("docs/reference/compatibility.md lists them.")));
    }
}
