package io.hostplane.cli.operation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.Names;
import io.hostplane.api.Operation;
import io.hostplane.api.fleet.ApiReader;
import io.hostplane.api.fleet.Seen;
import io.hostplane.cli.client.Exit;
import io.hostplane.cli.client.Terminal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code hostplane backup}. */
@Command(
        name = "backup",
        description = "Backs a cluster up to the bucket now. With an option of its own, it does that instead.")
public final class BackupCommand extends OperationCommand {
    private static final String OFF = "off";
    private static final String FIVE_FIELDS = "[\\w*/,-]+( [\\w*/,-]+){4}";

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Option(
            names = "--schedule",
            paramLabel = "CRON|off",
            description = "Set when it is backed up: cron's five fields, in UTC.")
    private @Nullable String schedule;

    @Option(names = "--keep", paramLabel = "N", description = "Set how many backups are kept.")
    private @Nullable Integer keep;

    @Option(names = "--list", description = "Print the backups' names, as of the last that was taken.")
    private boolean list;

    @Override
    void checkOptions() {
        if (list && (schedule != null || keep != null)) {
            throw wrong("--list changes nothing. Give it without --schedule and --keep.");
        }
        if (keep != null && keep < 1) {
            throw wrong("--keep must be 1 or more. '--schedule off' stops the backups.");
        }
        if (cron().filter(text -> !text.matches(FIVE_FIELDS)).isPresent()) {
            throw wrong("--schedule takes cron's five fields in quotes, such as '0 3 * * *', or off.");
        }
    }

    @Override
    int run(Subject subject, Follower follower) {
        if (list) {
            printBackups(subject);
            return Exit.FINE;
        }
        if (schedule != null || keep != null) {
            configure(subject);
            return Exit.FINE;
        }
        return follower.request(Operation.BACKUP, newRequest());
    }

    private void configure(Subject subject) {
        Seen written = subject.change(patch -> {
            ObjectNode annotations = patch.withObject("/metadata/annotations");
            if (schedule != null) {
                annotations.put(Operation.BACKUP_SCHEDULE, cron().orElse(null));
            }
            if (keep != null) {
                annotations.put(Operation.BACKUP_RETENTION, keep.toString());
            }
        });
        System.out.println(Terminal.plain("HostedCluster %s is backed up %s.%s"
                .formatted(
                        written.key(),
                        written.annotation(Operation.BACKUP_SCHEDULE)
                                .map(text -> "at '" + text + "', in UTC")
                                .orElse("on no schedule"),
                        written.annotation(Operation.BACKUP_RETENTION)
                                .map(count -> " It keeps the newest " + count + ".")
                                .orElse(""))));
    }

    private static void printBackups(Subject subject) {
        Seen cluster = subject.cluster();
        String namespace = Names.controlPlaneNamespace(cluster.namespace(), cluster.name());
        List<String> names = subject.management()
                .one(ApiReader.CORE, namespace, "configmaps", Operation.LEDGER)
                .text("/data/" + Operation.BACKUPS_ENTRY)
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        if (names.isEmpty()) {
            System.err.printf(
                    "HostedCluster %s has taken no backup. 'hostplane backup %1$s' takes one.%n", cluster.key());
        }
        names.forEach(name -> System.out.println(Terminal.plain(name)));
    }

    /** Empty if it is not given, or off. */
    private Optional<String> cron() {
        return Optional.ofNullable(schedule)
                .map(text -> text.strip().replaceAll("\\s+", " "))
                .filter(text -> !text.equalsIgnoreCase(OFF));
    }

    private ParameterException wrong(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
