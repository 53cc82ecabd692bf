package io.hostplane.cli.cluster;

import io.hostplane.client.cluster.NetworkSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for a new cluster's address ranges. */
final class NetworkOptions {
    @Option(
            names = "--pod-cidr",
            paramLabel = "CIDR",
            description =
                    "The guest's pods get their addresses from this range. Default: a range that neither the management cluster nor the workers use")
    private @Nullable String pods;

    @Option(
            names = "--service-cidr",
            paramLabel = "CIDR",
            description =
                    "The guest's Services get their addresses from this range. Default: a range that neither the management cluster nor the workers use")
    private @Nullable String services;

    @Option(
            names = "--machine-cidr",
            paramLabel = "CIDR",
            description =
                    "The workers have their addresses in this range. The default ranges of pods and Services avoid it.")
    private @Nullable String machines;

    NetworkSettings settings() {
        return new NetworkSettings(pods, services, machines);
    }
}
