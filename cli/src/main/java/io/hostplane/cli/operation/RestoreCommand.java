package io.hostplane.cli.operation;

import io.hostplane.api.Operation;
import io.hostplane.cli.client.Confirmation;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code hostplane restore}. */
@Command(name = "restore", description = "Puts a cluster back to one of its backups, after asking.")
public final class RestoreCommand extends OperationCommand {
    @Option(
            names = "--from",
            required = true,
            paramLabel = "BACKUP|latest",
            converter = BackupConverter.class,
            description = "A name from 'backup --list', or latest.")
    private String backup = "";

    @Mixin
    private Confirmation confirmation = new Confirmation();

    @Override
    int run(Subject subject, Follower follower) {
        confirmation.require(
                subject.cluster(),
                () ->
                        "This stops HostedCluster %s on %s, and puts it back to %s. What was written since is then gone from it."
                                .formatted(
                                        subject.cluster().key(),
                                        subject.management().url(),
                                        backup.equals(Operation.LATEST) ? "its newest backup" : "the backup " + backup),
                "Nothing was restored.");
        return follower.request(Operation.RESTORE, backup + Operation.REMARK + newRequest());
    }

    static final class BackupConverter implements CommandLine.ITypeConverter<String> {
        /** The answer quotes only so much of a request, and the time must be within that. */
        private static final int MAX_LENGTH = 170;

        @Override
        public String convert(String text) {
            String name = text.strip();
            if (!name.matches("\\S{1," + MAX_LENGTH + "}") || name.contains(Operation.REMARK)) {
                throw new CommandLine.TypeConversionException(
                        "'%s' is no backup's name. 'hostplane backup NAME --list' prints them.".formatted(text));
            }
            return name.equalsIgnoreCase(Operation.LATEST) ? Operation.LATEST : name;
        }
    }
}
