package io.hostplane.cli.operation;

import io.hostplane.client.operation.ClusterRequest;
import io.hostplane.client.operation.EncryptionKeyRequest;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code hostplane rotate encryption-key}. */
@Command(name = "encryption-key", description = "Encrypts every stored Secret with a new key. ")
final class RotateEncryptionKeyCommand extends OperationCommand {
    @Option(
            names = "--secret",
            paramLabel = "NAME",
            description = "A Secret beside the cluster, whose entry 'key' has 16, 24 or 32 bytes. Default: a new one")
    private @Nullable String given;

    @Override
    ClusterRequest request() {
        return new EncryptionKeyRequest(given);
    }
}
