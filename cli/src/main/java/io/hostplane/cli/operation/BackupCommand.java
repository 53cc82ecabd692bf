package io.hostplane.cli.operation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.Operation;
import io.hostplane.api.Schedule;
import io.hostplane.cli.client.Exit;
import io.hostplane.cli.client.Management;
import io.hostplane.cli.client.Terminal;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.local.LocalException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code hostplane backup}. */
@Command(name = "backup", description = "Backs a cluster up now. With an option of its own, it does that instead.")
public final class BackupCommand extends OperationCommand {

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Option(
            names = "--schedule",
            paramLabel = "CRON|off",
            description = "Set when it is backed up: cron's five fields in UTC, @daily and the like, or off.")
    private @Nullable String schedule;

    @Option(names = "--keep", paramLabel = "N", description = "Set how many backups are kept.")
    private @Nullable Integer keep;

    @Option(names = "--list", description = "Print the backups that the store holds, also of a deleted cluster.")
    private boolean list;

    @Option(
            names = "--grant",
            paramLabel = "BACKUP|latest",
            converter = RestoreCommand.BackupConverter.class,
            description =
                    "As an administrator, give an earlier namespace's cluster, by one of its backups, to whoever has the namespace now.")
    private @Nullable String grant;

    @Override
    void checkOptions() {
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

    @Override
    int run(Management management, Management.Name cluster) {
        if (grant != null) {
            System.out.println(Terminal.plain("Namespace %s may now restore backup %s, and the others of that cluster."
                    .formatted(cluster.namespace(), new StoredBackups(management, cluster).grant(grant))));
            return Exit.FINE;
        }
        if (!list) {
            return super.run(management, cluster);
        }
        printBackups(new StoredBackups(management, cluster));
        return Exit.FINE;
    }

    @Override
    int run(Subject subject, Follower follower) {
        if (schedule != null || keep != null) {
            configure(subject);
            return Exit.FINE;
        }
        return follower.request(Operation.BACKUP, newRequest());
    }

    private void configure(Subject subject) {
        Unstructured written = subject.change(patch -> {
            ObjectNode annotations = patch.withObject("/metadata/annotations");
            if (schedule != null) {
                annotations.put(Operation.BACKUP_SCHEDULE, cron().orElseThrow());
            }
            if (keep != null) {
                annotations.put(Operation.BACKUP_RETENTION, keep.toString());
            }
        });
        System.out.println(Terminal.plain("HostedCluster %s is backed up %s.%s"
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
        List<StoredBackups.Entry> entries;
        try {
            entries = stored.list();
        } catch (LocalException unanswered) {
            entries = stored.lastSeen().orElseThrow(() -> unanswered);
            System.err.println(
                    Terminal.plain(unanswered.getMessage() + " The list is the one that the service last saw."));
        }
        if (entries.isEmpty()) {
            System.err.printf("The store holds no backup of %s that you may have.%n", stored.cluster());
        }
        // Scripts read the names from the standard output, so whose they are goes beside it.
        String cluster = "";
        for (StoredBackups.Entry entry : entries) {
            if (!entry.clusterId().equals(cluster)) {
                cluster = entry.clusterId();
                System.err.println(Terminal.plain("Of the cluster with the spec.clusterID %s:".formatted(cluster)));
            }
            System.out.println(Terminal.plain(entry.name()));
        }
    }

    /** Empty if it is not given. */
    private Optional<String> cron() {
        return Optional.ofNullable(schedule)
                .map(text -> text.strip().replaceAll("\\s+", " "))
                .map(text -> text.isEmpty() || text.equalsIgnoreCase(Schedule.OFF) ? Schedule.OFF : text);
    }

    private ParameterException wrong(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
