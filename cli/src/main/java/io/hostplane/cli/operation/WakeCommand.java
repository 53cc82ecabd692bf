package io.hostplane.cli.operation;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.OperationPhase;
import io.hostplane.client.fleet.Unstructured;
import java.util.Optional;
import picocli.CommandLine.Command;

/** {@code hostplane wake}. */
@Command(name = "wake", description = "Starts a hibernated control plane again.")
public final class WakeCommand extends OperationCommand {
    @Override
    int run(Subject subject, Follower follower) {
        subject.annotate(Operation.HIBERNATE, null);
        return follower.follow("the end of its hibernation", WakeCommand::reply);
    }

    private static Optional<Reply> reply(Unstructured cluster) {
        if (HibernateCommand.isAskedOf(cluster)) {
            return Optional.of(Reply.superseded("The annotation " + Operation.HIBERNATE));
        }
        if (cluster.isHibernated()
                || cluster.condition(ConditionTypes.HIBERNATED).isPresent()) {
            return Optional.empty();
        }
        return cluster.condition(ConditionTypes.AVAILABLE)
                .map(available -> available.phase() == OperationPhase.DONE
                        ? Reply.of(available)
                        : Reply.waiting(available.message()));
    }
}
