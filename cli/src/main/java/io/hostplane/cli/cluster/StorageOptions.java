package io.hostplane.cli.cluster;

import io.hostplane.client.cluster.StorageSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option for the volumes of a new cluster's etcd. */
final class StorageOptions {
    @Option(
            names = "--storage-class",
            paramLabel = "NAME",
            description =
                    "Create etcd's volumes with this StorageClass. Default: the management cluster's default class")
    private @Nullable String storageClass;

    StorageSettings settings() {
        return new StorageSettings(storageClass);
    }
}
