package io.hostplane.cli.operation;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.client.fleet.Unstructured;
import java.util.Optional;
import picocli.CommandLine.Command;

/** {@code hostplane hibernate}. */
@Command(name = "hibernate", description = "Stops a control plane, and keeps its data and its address.")
public final class HibernateCommand extends OperationCommand {
    @Override
    int run(Subject subject, Follower follower) {
        subject.annotate(Operation.HIBERNATE, "true");
        return follower.follow("hibernation", HibernateCommand::reply);
    }

    static boolean isAskedOf(Unstructured cluster) {
        return cluster.annotation(Operation.HIBERNATE)
                .filter(value -> value.strip().equalsIgnoreCase("true"))
                .isPresent();
    }

    private static Optional<Reply> reply(Unstructured cluster) {
        return isAskedOf(cluster)
                ? cluster.condition(ConditionTypes.HIBERNATED).map(Reply::of)
                : Optional.of(Reply.superseded("The annotation " + Operation.HIBERNATE));
    }
}
