package io.hostplane.cli.cluster;

import picocli.CommandLine.Command;

/** {@code hostplane create}. */
@Command(
        name = "create",
        description = "Makes a cluster or a pool of workers.",
        subcommands = {CreateClusterCommand.class, CreatePoolCommand.class})
public final class CreateCommand {}
