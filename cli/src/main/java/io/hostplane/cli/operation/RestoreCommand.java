package io.hostplane.cli.operation;

import io.hostplane.api.Operation;
import io.hostplane.cli.client.Confirmation;
import io.hostplane.cli.client.Management;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.local.LocalException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code hostplane restore}. */
@Command(
        name = "restore",
        description = "Brings a deleted cluster back. One that exists is put back to a backup, after asking.")
public final class RestoreCommand extends OperationCommand {
    @Option(
            names = "--from",
            paramLabel = "BACKUP|latest",
            converter = BackupConverter.class,
            description = "A name from 'backup --list', or latest. For a deleted cluster, latest is the default.")
    private String backup = "";

    @Mixin
    private Confirmation confirmation = new Confirmation();

    @Override
    int run(Management management, Management.Name cluster) {
        if (management
                .one(ApiReader.HYPERSHIFT, cluster.namespace(), "hostedclusters", cluster.name())
                .exists()) {
            return super.run(management, cluster);
        }
        StoredBackups.Saved saved =
                new StoredBackups(management, cluster).read(backup.isEmpty() ? Operation.LATEST : backup);
        boolean hasNamespace = management
                .one(ApiReader.CORE, "", "namespaces", cluster.namespace())
                .exists();
        if (hasNamespace && saved.ofEarlierNamespace()) {
            confirmation.require(
                    cluster.name(),
                    () ->
                            "Backup %s was taken in an earlier namespace %s. Whoever has that namespace now gets the cluster, its data and its Secrets."
                                    .formatted(saved.name(), cluster.namespace()),
                    "Nothing was restored.");
        }
        String request = saved.name() + Operation.REMARK + newRequest();
        new Recreation(management, cluster, saved).create(request, hasNamespace);
        return follower(Subject.find(management, cluster.toString()))
                .follow(Operation.RESTORE.title(), now -> Follower.reply(now, Operation.RESTORE, request));
    }

    @Override
    int run(Subject subject, Follower follower) {
        if (backup.isEmpty()) {
            throw new LocalException(
                    "HostedCluster %s exists, so say with --from which backup is to replace its data: a name from 'hostplane backup %1$s --list', or latest."
                            .formatted(subject.cluster().key()));
        }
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
