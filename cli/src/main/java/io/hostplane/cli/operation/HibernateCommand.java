package io.hostplane.cli.operation;

import io.hostplane.client.operation.ClusterRequest;
import io.hostplane.client.operation.HibernateRequest;
import picocli.CommandLine.Command;

@Command(
        name = "hibernate",
        description = {
            "Stops a cluster's control plane, and keeps its data and its address.",
            "'hostplane wake' starts the control plane again."
        },
        footer = "  hostplane hibernate demo")
public final class HibernateCommand extends OperationCommand {

    @Override
    ClusterRequest request() {
        return new HibernateRequest();
    }
}
