package io.hostplane.cli;

import io.hostplane.cli.options.StepPrinter;
import io.hostplane.cli.options.TimeConverter;
import io.hostplane.local.installation.Distribution;
import io.hostplane.local.installation.Startup;
import io.hostplane.local.management.ManifestReader;
import io.hostplane.local.process.StartupDeadline;
import io.hostplane.local.programs.UserCache;
import io.hostplane.text.Shell;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "up",
        description =
                "Starts a management cluster, the services and a demo cluster on this machine, and leaves them running. Run again, it starts what has stopped.")
final class UpCommand implements Runnable {
    @Mixin
    private DirectoryOption directory = new DirectoryOption();

    @Option(names = "--no-demo", description = "Create no HostedCluster.")
    private boolean noDemo;

    @Option(
            names = "--crds",
            paramLabel = "DIR",
            description = "First install every CRD under this folder, in place of ours where the names match.")
    private @Nullable Path crds;

    @Option(
            names = "--set",
            paramLabel = "property=value",
            description = "A property for every service. Later runs keep it; an empty value removes it.")
    private Map<String, String> properties = new LinkedHashMap<>();

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = TimeConverter.class,
            description =
                    "How long to wait in all. A part that has exited or is stuck ends the wait sooner. Default: 15m")
    private Duration timeout = StartupDeadline.USUAL_TIMEOUT;

    @Override
    public void run() {
        Startup.Request request = new Startup.Request(
                !noDemo, crds == null ? List.of() : ManifestReader.crdsUnder(crds), properties, timeout);
        boolean demoSleeps = new Startup(
                        directory.installation(),
                        new ClientClusterReader(),
                        Distribution.locate(),
                        UserCache.of(System.getenv()),
                        new StepPrinter())
                .run(request);

        String kubectl = directory.typed("bin/kubectl") + " --kubeconfig ";
        System.out.println("\nHostplane is up. Next:\n");
        String hostplane = Shell.quoted(System.getProperty("hostplane.command", "hostplane"));
        if (demoSleeps) {
            suggest(
                    "Wake the demo cluster",
                    hostplane + " wake clusters/demo --kubeconfig " + directory.typed("management.kubeconfig"));
        }
        if (!noDemo) {
            suggest("Use the demo cluster", kubectl + directory.typed("demo.kubeconfig") + " get namespaces");
        } else {
            suggest(
                    "Create a cluster",
                    kubectl + directory.typed("management.kubeconfig") + " apply -f "
                            + Shell.quoted(Distribution.locate().example().toString()));
        }
        suggest(
                "List the hosted clusters",
                kubectl + directory.typed("management.kubeconfig") + " get hostedclusters -A");
        suggest("Stop everything, and keep the data", hostplane + " down" + directory.repeated());
    }

    private static void suggest(String purpose, String command) {
        System.out.println("  # " + purpose + "\n  " + command);
    }
}
