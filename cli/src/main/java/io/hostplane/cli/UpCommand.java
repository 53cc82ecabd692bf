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
        description = {
            "Starts a local installation of Hostplane on this machine.",
            "The command starts a management cluster, Hostplane's services and a demo cluster, and leaves them running. If you run it again, it starts whatever has stopped."
        },
        footer = {"  hostplane up", "  hostplane up --no-demo --set hostplane.local.audit=true"})
final class UpCommand implements Runnable {
    @Mixin
    private DirectoryOption directory = new DirectoryOption();

    @Option(names = "--no-demo", description = "Do not create the demo cluster.")
    private boolean noDemo;

    @Option(
            names = "--crds",
            paramLabel = "DIR",
            description =
                    "Install every CRD under this directory first. A CRD there replaces Hostplane's CRD of the same name.")
    private @Nullable Path crds;

    @Option(
            names = "--set",
            paramLabel = "property=value",
            description =
                    "Set a property in each of Hostplane's services. Later runs remember the property. An empty value removes it.")
    private Map<String, String> properties = new LinkedHashMap<>();

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = TimeConverter.class,
            description =
                    "Wait at most this long for the whole start. The command stops waiting sooner if a process exits or is stuck. Default: 15m")
    private Duration timeout = StartupDeadline.USUAL_TIMEOUT;

    @Override
    public void run() {
        Startup.Request request = new Startup.Request(
                !noDemo, crds == null ? List.of() : ManifestReader.crdsUnder(crds), properties, timeout);
        boolean demoIsHibernated = new Startup(
                        directory.installation(),
                        new ClientClusterReader(),
                        Distribution.locate(),
                        UserCache.of(System.getenv()),
                        new StepPrinter())
                .run(request);

        String kubectl = directory.typed("bin/kubectl") + " --kubeconfig ";
        System.out.println("\nHostplane is up. Next:\n");
        String hostplane = Shell.quoted(System.getProperty("hostplane.command", "hostplane"));
        if (demoIsHibernated) {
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
