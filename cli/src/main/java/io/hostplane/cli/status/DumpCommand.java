package io.hostplane.cli.status;

import static java.util.Objects.requireNonNullElseGet;

import io.hostplane.api.contract.Names;
import io.hostplane.cli.options.ConnectionOptions;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.ClusterSnapshot;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.client.status.ClusterDump;
import io.hostplane.local.files.PrivateFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "dump",
        description = {
            "Writes a support archive of a cluster.",
            "The archive is a zip file with the cluster's objects, Events and logs. Secret values are removed from it."
        },
        footer = "  hostplane dump demo --file demo.zip")
public final class DumpCommand implements Runnable {
    @Parameters(paramLabel = "NAME", description = "Name the HostedCluster as NAME or NAMESPACE/NAME.")
    private String name = "";

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Write the archive to this file, which must not exist yet. Default: NAMESPACE-NAME-TIME.zip")
    private @Nullable Path file;

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    @Override
    public void run() {
        try (Management management = connection.open()) {
            Unstructured cluster = management.cluster(management.name(name));
            Instant now = Instant.now();
            ClusterDump dump = ClusterDump.collect(management, cluster, now);
            addLocalLogs(management.kubeconfig(), cluster, dump);
            Path target = requireNonNullElseGet(
                    file,
                    () -> Path.of("%s-%s-%s.zip"
                            .formatted(
                                    cluster.namespace(),
                                    cluster.name(),
                                    DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss")
                                            .withZone(ZoneOffset.UTC)
                                            .format(now))));
            dump.write(target, management.progress());
            System.out.println("Wrote " + target + ".");
        }
    }

    /** An installation of {@code hostplane up} has its logs in files beside its kubeconfig. */
    private static void addLocalLogs(Path kubeconfig, Unstructured cluster, ClusterDump dump) {
        if (!Files.exists(kubeconfig.resolveSibling("services.json"))) {
            return;
        }
        for (String service : ClusterSnapshot.SERVICES) {
            PrivateFiles.read(kubeconfig.resolveSibling("logs/" + service + ".log"))
                    .ifPresent(log -> dump.addServiceLog(service, log));
        }
        Path logs = kubeconfig.resolveSibling("guests/%s_%s/logs"
                .formatted(Names.controlPlaneNamespace(cluster.namespace(), cluster.name()), cluster.name()));
        PrivateFiles.list(logs).stream()
                .filter(log -> log.toString().endsWith(".log") && !log.endsWith("audit.log"))
                .forEach(log -> dump.addComponentLog(
                        log.getFileName().toString(), PrivateFiles.read(log).orElse("")));
    }
}
