package io.hostplane.client.fleet;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.text.Shell;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Suggests commands for an operation that was refused or is failing. */
record OperationRemedies(Unstructured cluster) {

    /** Returns empty if the condition is not about such an operation. */
    Optional<List<String>> of(Unstructured.State fault) {
        if (fault.reason().equals(Reasons.BUCKET_UNAVAILABLE)) {
            return Optional.of(List.of(
                    "# Mend the bucket, or control-plane-service's access to it. It is tried again by itself:",
                    command("status") + " --watch"));
        }
        if (!fault.isRefusal()) {
            return Optional.empty();
        }
        if (fault.type().equals(ConditionTypes.VALID_RELEASE_IMAGE)) {
            return Optional.of(askAgain(Operation.UPGRADE));
        }
        return Stream.of(Operation.values())
                .filter(operation -> operation.condition().equals(fault.type()))
                .findFirst()
                .map(this::askAgain);
    }

    List<String> afterLostData() {
        return List.of(
                "# Put etcd's data back. Or rebuild it from a surviving member, or from a backup:",
                command("recover-quorum"),
                command("restore") + " --from " + Operation.LATEST,
                "# Or give the cluster up:",
                command("delete cluster"));
    }

    List<String> afterLostKey() {
        boolean noBackup = cluster.when(ConditionTypes.BACKED_UP, false)
                .filter(state -> state.reason().equals(Reasons.NO_BACKUP_STORE))
                .isPresent();
        return noBackup
                ? List.of(
                        "# There is no backup store. Put the Secret back from a copy of your own, or give the cluster up:",
                        command("delete cluster"))
                : List.of(
                        "# A missing key comes back by itself if a backup holds it, and etcd is not touched. Else put the Secret back.",
                        command("backup") + " --list",
                        command("status") + " --watch");
    }

    private List<String> askAgain(Operation operation) {
        String mend = "# Mend that, and ask again:";
        return switch (operation) {
            case UPGRADE ->
                List.of(
                        "# Choose another version, or the one that it runs:",
                        command("upgrade") + " --to "
                                + cluster.completedVersion().map(Shell::quoted).orElse("VERSION"));
            case ROTATE_CA -> List.of(mend, command("rotate ca"));
            case ROTATE_SIGNING_KEY -> List.of(mend, command("rotate signing-key"));
            case ROTATE_ENCRYPTION_KEY -> List.of(mend, command("rotate encryption-key"));
            case REVOKE_KUBECONFIG -> List.of(mend, command("revoke-kubeconfig"));
            case BACKUP -> List.of(mend, command("backup"));
            case RESTORE -> List.of(command("backup") + " --list", command("restore") + " --from BACKUP");
            case RECOVER_QUORUM, REPLACE_MEMBER -> List.of(mend, command("recover-quorum"));
        };
    }

    private String command(String words) {
        return "hostplane %s %s -n %s".formatted(words, Shell.quoted(cluster.name()), cluster.namespace());
    }
}
