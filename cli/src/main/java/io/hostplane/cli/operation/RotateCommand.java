package io.hostplane.cli.operation;

import io.hostplane.api.Operation;
import io.hostplane.client.operation.ClusterRequest;
import io.hostplane.client.operation.OperationRequest;
import picocli.CommandLine.Command;

/** {@code hostplane rotate}. */
@Command(
        name = "rotate",
        description = "Replaces a cluster's CAs or one of its keys, while it serves.",
        subcommands = {RotateCommand.Authorities.class, RotateCommand.SigningKey.class, RotateEncryptionKeyCommand.class
        })
public final class RotateCommand {
    @Command(
            name = "ca",
            description =
                    "Replaces the CAs. The old ones are dropped once each node has been replaced or has rejoined.")
    static final class Authorities extends OperationCommand {
        @Override
        ClusterRequest request() {
            return new OperationRequest(Operation.ROTATE_CA);
        }
    }

    @Command(name = "signing-key", description = "Replaces the key that signs service accounts' tokens.")
    static final class SigningKey extends OperationCommand {
        @Override
        ClusterRequest request() {
            return new OperationRequest(Operation.ROTATE_SIGNING_KEY);
        }
    }
}
