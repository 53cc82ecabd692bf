package io.hostplane.controlplane.operation;

import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.status.Problem;
import io.hostplane.common.task.BackgroundTasks;
import io.hostplane.common.task.Task;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;

/** The {@link BackgroundTasks} that one reconciliation asks for. Each method returns the job's last result, or throws its last failure. */
final class OperationJobs {
    private static final Duration LONGEST_TRANSFER_DELAY = Duration.ofMinutes(5);

    /** The threads that all control planes share. Few transfers run at once, because each holds about 20 MiB. */
    record Lanes(BackgroundTasks<HostedControlPlane> tasks, Executor transfers, Executor rescues, Executor others) {
        Lanes(BackgroundTasks<HostedControlPlane> tasks) {
            this(tasks, tasks.lane("transfer", 2), tasks.lane("rescue", 1), tasks.lane("operation", 32));
        }
    }

    private final Lanes lanes;
    private final ResourceID id;
    private final Set<String> asked = new HashSet<>();

    OperationJobs(Lanes lanes, ResourceID id) {
        this.lanes = lanes;
        this.id = id;
    }

    <T> Optional<T> once(String name, Task.Work<T> work) {
        return lanes.tasks().ask(id, task(name, lanes.others(), work));
    }

    <T> Optional<T> every(Duration interval, String name, Task.Work<T> work) {
        return lanes.tasks().ask(id, task(name, lanes.others(), work).every(interval));
    }

    /** Runs a job that moves all of a cluster's data. */
    <T> Optional<T> transfer(String name, Task.Work<T> work) {
        return lanes.tasks()
                .ask(id, task(name, lanes.transfers(), work).retryNoSoonerThan(OperationJobs::transferDelay));
    }

    /** Runs a transfer that a stopped cluster waits for, and that must not queue behind the fleet's backups. */
    <T> Optional<T> rescue(String name, Task.Work<T> work) {
        return lanes.tasks().ask(id, task(name, lanes.rescues(), work).retryNoSoonerThan(OperationJobs::transferDelay));
    }

    /** Cancels the jobs that this reconciliation has not asked for, and returns when the first of the others is due. */
    Optional<Instant> end() {
        lanes.tasks().retainOnly(id, asked);
        return lanes.tasks().nextDue(id);
    }

    private <T> Task<T> task(String name, Executor lane, Task.Work<T> work) {
        asked.add(name);
        return new Task<>(name, lane, work);
    }

    /** A transfer that always fails near its end must not move all data without pause, and keep other clusters from the threads. */
    private static Duration transferDelay(Problem failure, Duration ranFor) {
        return failure.reason().equals(Reasons.BUCKET_UNAVAILABLE)
                ? Duration.ZERO
                : Collections.min(List.of(ranFor.multipliedBy(2), LONGEST_TRANSFER_DELAY));
    }
}
