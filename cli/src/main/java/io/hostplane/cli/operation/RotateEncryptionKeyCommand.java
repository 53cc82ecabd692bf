package io.hostplane.cli.operation;

import io.hostplane.client.operation.ClusterRequest;
import io.hostplane.client.operation.EncryptionKeyRequest;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "encryption-key",
        description = "Encrypts every Secret in a cluster's etcd with a new key.",
        footer = "  hostplane rotate encryption-key demo")
final class RotateEncryptionKeyCommand extends OperationCommand {
    @Option(
            names = "--secret",
            paramLabel = "NAME",
            description =
                    "Take the key from this Secret in the HostedCluster's namespace. Its entry 'key' must have 16, 24 or 32 bytes. Default: a new Secret with a random key")
    private @Nullable String given;

    @Override
    ClusterRequest request() {
        return new EncryptionKeyRequest(given);
    }
}
