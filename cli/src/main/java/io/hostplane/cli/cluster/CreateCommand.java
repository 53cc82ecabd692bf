package io.hostplane.cli.cluster;

import picocli.CommandLine.Command;

@Command(
        name = "create",
        description = "Creates a cluster or a node pool.",
        footer = {"  hostplane create cluster dev", "  hostplane create nodepool workers --cluster dev"},
        subcommands = {CreateClusterCommand.class, CreatePoolCommand.class})
public final class CreateCommand {}
