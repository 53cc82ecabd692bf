package io.hostplane.cli.operation;

import io.hostplane.api.Operation;
import io.hostplane.cli.options.ConfirmationOption;
import io.hostplane.client.operation.ClusterRequest;
import io.hostplane.client.operation.RestoreRequest;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "restore",
        description = {
            "Restores a cluster from a backup.",
            "If the cluster was deleted, the command creates it again. If the cluster exists, the command asks for confirmation, and then replaces its data with the backup."
        },
        footer = "  hostplane restore demo --from latest")
public final class RestoreCommand extends OperationCommand {
    @Option(
            names = "--from",
            paramLabel = "BACKUP|latest",
            converter = BackupConverter.class,
            description =
                    "Restore this backup: a name from 'hostplane backup NAME --list', or 'latest'. The option is required if the cluster exists. Default for a deleted cluster: latest")
    private String backup = "";

    @Mixin
    private ConfirmationOption confirmation = new ConfirmationOption();

    static final class BackupConverter implements CommandLine.ITypeConverter<String> {
        /** The status repeats only the start of a request's value, and the timestamp after the name must fit into that. */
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

    @Override
    ClusterRequest request() {
        return new RestoreRequest(backup, confirmation);
    }
}
