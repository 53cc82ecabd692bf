package io.hostplane.cli.operation;

import io.hostplane.client.operation.ClusterRequest;
import io.hostplane.client.operation.HibernateRequest;
import picocli.CommandLine.Command;

/** {@code hostplane hibernate}. */
@Command(name = "hibernate", description = "Stops a control plane, and keeps its data and its address.")
public final class HibernateCommand extends OperationCommand {

    @Override
    ClusterRequest request() {
        return new HibernateRequest();
    }
}
