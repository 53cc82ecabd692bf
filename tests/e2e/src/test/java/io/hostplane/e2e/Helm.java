package io.hostplane.e2e;

import io.hostplane.testing.Programs;
import io.hostplane.testing.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The real helm, for one release of the chart. Values are given as YAML.
 *
 * @param home takes the place of the user's caches and plugins
 */
record Helm(Path kubeconfig, Path home) {
    static final Path CHART = Workspace.checkout().resolve("charts/hostplane");
    static final String NAMESPACE = "hostplane";

    private static final String RELEASE = "hostplane";

    static boolean isOnPath() {
        return Programs.find("helm").isPresent();
    }

    /** Installs or upgrades, to the chart's defaults and these values alone. */
    Command install(Path chart, String values, String... flags) {
        Stream<String> upgrade = Stream.of(
                "upgrade", RELEASE, chart.toString(), "--install", "--reset-values", "--history-max=2", "--values=-");
        return run(values, Stream.concat(upgrade, Stream.of(flags)).toArray(String[]::new));
    }

    Command template(String values, String... flags) {
        Stream<String> template = Stream.of("template", RELEASE, CHART.toString(), "--values=-");
        return run(values, Stream.concat(template, Stream.of(flags)).toArray(String[]::new));
    }

    Command lint() {
        return run("", "lint", "--strict", CHART.toString());
    }

    Command uninstall() {
        return run("", "uninstall", RELEASE);
    }

    private Command run(String input, String... arguments) {
        Map<String, String> environment = Map.of(
                "KUBECONFIG", kubeconfig.toString(),
                "KUBECACHEDIR", home.toString(),
                "HELM_CACHE_HOME", home.toString(),
                "HELM_CONFIG_HOME", home.toString(),
                "HELM_DATA_HOME", home.toString(),
                "HELM_NAMESPACE", NAMESPACE,
                "HELM_QPS", "1000");
        List<String> command =
                Stream.concat(Stream.of("helm"), Stream.of(arguments)).toList();
        return Command.run(environment, input, command);
    }
}
