package io.hostplane.cli.operation;

import io.hostplane.api.Operation;
import io.hostplane.api.Schedule;
import io.hostplane.client.Outcome;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.client.operation.BackupSettings;
import io.hostplane.client.operation.ClusterRequest;
import io.hostplane.client.operation.OperationRequest;
import io.hostplane.client.operation.StoredBackups;
import io.hostplane.text.PlainText;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "backup",
        description = {
            "Backs up a cluster, or manages its backups.",
            "The command takes a backup now, unless you pass --schedule, --keep, --list or --grant."
        },
        footer = {
            "  hostplane backup demo",
            "  hostplane backup demo --schedule @daily --keep 7",
            "  hostplane backup demo --list"
        })
public final class BackupCommand extends OperationCommand {

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Option(
            names = "--schedule",
            paramLabel = "CRON|off",
            description =
                    "Set the cluster's backup schedule. Pass the five fields of cron in UTC, a shortcut such as @daily, or 'off'.")
    private @Nullable String schedule;

    @Option(names = "--keep", paramLabel = "N", description = "Set how many of the cluster's backups are kept.")
    private @Nullable Integer keep;

    @Option(
            names = "--list",
            description = "List the cluster's backups in the backup store. This also works for a deleted cluster.")
    private boolean list;

    @Option(
            names = "--grant",
            paramLabel = "BACKUP|latest",
            converter = RestoreCommand.BackupConverter.class,
            description =
                    "Allow the current namespace to restore a cluster that was backed up in an earlier namespace of the same name. Name any one of that cluster's backups. Only an administrator may do this.")
    private @Nullable String grant;

    @Override
    ClusterRequest request() {
        checkOptions();
        if (grant == null && !list && schedule == null && keep == null) {
            return new OperationRequest(Operation.BACKUP);
        }
        return (management, cluster, wait) -> {
            StoredBackups stored = new StoredBackups(management, cluster);
            if (grant != null) {
                System.out.println(
                        PlainText.of("Namespace %s may now restore backup %s, and the others of that cluster."
                                .formatted(cluster.namespace(), stored.grant(grant))));
            } else if (list) {
                printBackups(stored);
            } else {
                printSettings(new BackupSettings(cron(), Optional.ofNullable(keep)).apply(management, cluster));
            }
            return new Outcome.Done();
        };
    }

    private void checkOptions() {
        if (grant != null && (list || schedule != null || keep != null)) {
            throw wrong("Give --grant without --list, --schedule and --keep.");
        }
        if (list && (schedule != null || keep != null)) {
            throw wrong("--list changes nothing. Give it without --schedule and --keep.");
        }
        try {
            if (keep != null) {
                Operation.retention(keep.toString(), "--keep");
            }
            cron().ifPresent(text -> Schedule.of(text, "--schedule"));
        } catch (IllegalArgumentException e) {
            throw wrong(String.valueOf(e.getMessage()));
        }
    }

    private static void printSettings(Unstructured written) {
        System.out.println(PlainText.of("HostedCluster %s is backed up %s.%s"
                .formatted(
                        written.key(),
                        written.annotation(Operation.BACKUP_SCHEDULE)
                                .map(text -> text.strip().equalsIgnoreCase(Schedule.OFF)
                                        ? "on no schedule"
                                        : "at '" + text + "', in UTC")
                                .orElse("on the fleet's schedule"),
                        written.annotation(Operation.BACKUP_RETENTION)
                                .map(count -> " It keeps the newest " + count + ".")
                                .orElse(""))));
    }

    private static void printBackups(StoredBackups stored) {
        List<StoredBackups.Entry> entries = stored.list();
        if (entries.isEmpty()) {
            System.err.printf("The store holds no backup of %s that you may have.%n", stored.cluster());
        }
        // Scripts read the names from the standard output, so the headings go to the standard error.
        String cluster = "";
        for (StoredBackups.Entry entry : entries) {
            if (!entry.clusterId().equals(cluster)) {
                cluster = entry.clusterId();
                System.err.println(PlainText.of("Of the cluster with the spec.clusterID %s:".formatted(cluster)));
            }
            System.out.println(PlainText.of(entry.name()));
        }
    }

    /** Returns the normalised schedule, or empty if the option was not passed. */
    private Optional<String> cron() {
        return Optional.ofNullable(schedule)
                .map(text -> text.strip().replaceAll("\\s+", " "))
                .map(text -> text.isEmpty() || text.equalsIgnoreCase(Schedule.OFF) ? Schedule.OFF : text);
    }

    private ParameterException wrong(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
