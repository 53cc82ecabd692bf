package io.hostplane.cli.cluster;

import io.hostplane.client.cluster.NetworkSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A new cluster's address ranges. */
final class NetworkOptions {
    @Option(
            names = "--pod-cidr",
            paramLabel = "CIDR",
            description = "Default: a range that the management cluster and the workers do not use")
    private @Nullable String pods;

    @Option(names = "--service-cidr", paramLabel = "CIDR", description = "Likewise.")
    private @Nullable String services;

    @Option(
            names = "--machine-cidr",
            paramLabel = "CIDR",
            description = "The workers' range, which the other two avoid.")
    private @Nullable String machines;

    NetworkSettings settings() {
        return new NetworkSettings(pods, services, machines);
    }
}
