package io.hostplane.controlplane.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.api.Operation;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.task.Task;
import io.hostplane.controlplane.Fixtures;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.OperationStateBuilder;
import io.hostplane.testing.AtOnce;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OperationLimitsTest {
    @Test
    void theRevisionsByWhichAnUnmanagedEtcdIsRaised() {
        assertThatCode(() -> BackupJobs.requireWithinReach(7, 100_007)).doesNotThrowAnyException();
        assertThatThrownBy(() -> BackupJobs.requireWithinReach(7, 100_008))
                .hasMessageContaining("more than 100000 behind");
    }

    @Test
    void theBackupsThatAreListed() {
        List<String> names = IntStream.rangeClosed(0, 1000)
                .mapToObj(number -> "backup-" + number)
                .toList();

        assertThat(BackupSurvey.listed(names.subList(0, 1000))).isEqualTo(names.subList(0, 1000));
        assertThat(BackupSurvey.listed(names)).isEqualTo(names.subList(1, 1001));
    }

    @Test
    void theRequestsForBackupsThatAreRemembered() {
        OperationStateBuilder state = new OperationStateBuilder();
        IntConsumer take = number -> state.accept(Operation.BACKUP, "r" + number);
        IntStream.range(0, 250).forEach(take);
        assertThat(IntStream.range(0, 251).filter(number -> state.build().isNew(Operation.BACKUP, "r" + number)))
                .containsExactly(250);

        take.accept(250);
        assertThat(IntStream.range(0, 251).filter(number -> state.build().isNew(Operation.BACKUP, "r" + number)))
                .containsExactly(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"RESTORE", "RECOVER_QUORUM", "ROTATE_CA", "ROTATE_SIGNING_KEY", "REVOKE_KUBECONFIG"})
    void otherRequestsAreRefusedRatherThanForgotten(Operation operation) {
        OperationStateBuilder state = new OperationStateBuilder();
        HostedControlPlane controlPlane = Fixtures.controlPlane("{}");
        controlPlane.getMetadata().getAnnotations().put(operation.annotation().orElseThrow(), "next");
        IntStream.range(0, 999).forEach(number -> {
            state.accept(operation, "r" + number);
            state.accept(Operation.BACKUP, "r" + number);
        });
        assertThat(state.build().admits(operation, "next")).isTrue();
        assertThat(state.build().overLimit(operation, controlPlane, Instant.EPOCH))
                .isEmpty();

        state.accept(operation, "r999");
        OperationState stored = OperationState.read(state.build().toConfigMap("ns"));

        assertThat(IntStream.range(0, 1000)).noneMatch(number -> stored.isNew(operation, "r" + number));
        assertThat(stored.admits(operation, "next")).isFalse();
        assertThat(stored.overLimit(operation, controlPlane, Instant.EPOCH)
                        .orElseThrow()
                        .message())
                .contains("1000", "requests." + operation, "clusters-c/operations");
    }

    @Test
    void jobsAtOnce() {
        OperationJobs.Lanes lanes = OperationJobsTest.startLanes(Clock.systemUTC());
        AtomicInteger clusters = new AtomicInteger();
        Supplier<OperationJobs> jobs =
                () -> new OperationJobs(lanes, new ResourceID("c" + clusters.incrementAndGet(), "clusters"));
        try {
            AtOnce.assertLimit(2, task -> jobs.get().transfer("job", work(task)));
            AtOnce.assertLimit(1, task -> jobs.get().rescue("job", work(task)));
            AtOnce.assertLimit(32, task -> jobs.get().once("job", work(task)));
        } finally {
            lanes.tasks().stop();
        }
    }

    private static Task.Work<Boolean> work(Runnable task) {
        return fence -> {
            task.run();
            return true;
        };
    }
}
