package io.hostplane.e2e.lab;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.Operation;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.testing.ClusterHandle;

/** Asks for an operation as a user does, and follows its condition. */
final class OperationRequests {
    private OperationRequests() {}

    static void ask(ClusterHandle cluster, Operation operation, String request) {
        cluster.annotate(operation.annotation().orElseThrow(), request);
    }

    static void await(ClusterHandle cluster, Operation operation, String reason, String... words) {
        eventually(() -> {
            Condition condition = cluster.condition(operation.condition());
            assertThat(condition.reason() + ": " + condition.message())
                    .startsWith(reason)
                    .contains(words);
        });
    }

    /** Divides a long wait in two. A short step may pass between two looks. */
    static void awaitStepOrEnd(ClusterHandle cluster, Operation operation, String step) {
        eventually(() -> assertThat(cluster.condition(operation.condition()))
                .matches(condition -> condition.holds() || condition.message().contains(step)));
    }
}
