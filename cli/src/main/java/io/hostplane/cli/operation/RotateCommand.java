package io.hostplane.cli.operation;

import io.hostplane.api.Operation;
import io.hostplane.client.operation.ClusterRequest;
import io.hostplane.client.operation.OperationRequest;
import picocli.CommandLine.Command;

@Command(
        name = "rotate",
        description = "Replaces a cluster's CAs or one of its keys while the cluster keeps serving.",
        footer = "  hostplane rotate signing-key demo",
        subcommands = {RotateCommand.Authorities.class, RotateCommand.SigningKey.class, RotateEncryptionKeyCommand.class
        })
public final class RotateCommand {
    @Command(
            name = "ca",
            description = {
                "Replaces a cluster's certificate authorities (CAs).",
                "The cluster trusts the old CAs until every node has been replaced or has rejoined."
            },
            footer = "  hostplane rotate ca demo")
    static final class Authorities extends OperationCommand {
        @Override
        ClusterRequest request() {
            return new OperationRequest(Operation.ROTATE_CA);
        }
    }

    @Command(
            name = "signing-key",
            description = "Replaces the key with which a cluster signs service-account tokens.",
            footer = "  hostplane rotate signing-key demo")
    static final class SigningKey extends OperationCommand {
        @Override
        ClusterRequest request() {
            return new OperationRequest(Operation.ROTATE_SIGNING_KEY);
        }
    }
}
