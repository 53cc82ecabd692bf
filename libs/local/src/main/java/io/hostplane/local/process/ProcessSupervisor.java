package io.hostplane.local.process;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.hostplane.local.Poll;
import io.hostplane.local.process.ProcessGroup.Started;
import io.hostplane.local.process.ProcessStatus.Phase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves a group towards its declared processes, one step per call, and restarts those that die. This class is not thread-safe. */
public final class ProcessSupervisor {
    private static final Duration PROBE_INTERVAL = Duration.ofSeconds(10);
    private static final Duration IDLE_LIMIT = Duration.ofSeconds(90);
    private static final Duration LONGEST_BACK_OFF = Duration.ofSeconds(16);
    private static final int MAX_DETAIL_LENGTH = 400;

    private final ProcessGroup group;
    private final Map<ProcessSpec, Watch> watches = new HashMap<>();
    private final Duration idleLimit;

    public ProcessSupervisor(ProcessGroup group) {
        this(group, IDLE_LIMIT);
    }

    /** A process has failed once it has been idle for that long without answering. */
    ProcessSupervisor(ProcessGroup group, Duration idleLimit) {
        this.group = group;
        this.idleLimit = idleLimit;
    }

    /**
     * Probes what is due, and starts what is missing or outdated once all that it depends on is ready.
     *
     * @param mayStart asked just before each start
     * @return the status of every declared process
     */
    public List<ProcessStatus> step(Predicate<String> mayStart) {
        ProcessGroup.State state = group.sharedState();
        watches.keySet().retainAll(state.declared());
        Set<String> ready = new HashSet<>();
        List<ProcessStatus> statuses = new ArrayList<>();
        for (ProcessSpec spec : state.declared()) {
            ProcessStatus status = watches.computeIfAbsent(spec, Watch::new)
                    .step(
                            state.started().get(spec.name()),
                            () -> ready.containsAll(spec.after()) && mayStart.test(spec.name()));
            if (status.ready()) {
                ready.add(spec.name());
            }
            statuses.add(status);
        }
        return statuses;
    }

    /** Starts the named processes and returns when all are ready. Throws at the first that fails, with its log's end. */
    public void startAndAwait(Collection<String> names) {
        startAndAwait(names, StartupDeadline.with(group));
    }

    /** Starts the named processes and waits for them, within the caller's deadline. */
    public void startAndAwait(Collection<String> names, StartupDeadline deadline) {
        long start = System.nanoTime();
        while (true) {
            List<ProcessStatus> all = step(names::contains);
            List<ProcessStatus> unready = all.stream()
                    .filter(status -> names.contains(status.name()) && !status.ready())
                    .toList();
            if (unready.isEmpty()) {
                return;
            }
            for (ProcessStatus status : all) {
                if (unready.contains(status)) {
                    requireHope(status, "did not start.");
                } else if (unready.stream()
                        .anyMatch(other -> other.spec().after().contains(status.name()))) {
                    requireHope(status, "does not answer.");
                    if (group.running(status.name()).isEmpty()) {
                        throw new ProcessFailedException(status.name() + " has stopped.", group.log(status.name()));
                    }
                }
            }
            deadline.requireTimeFor(unready.stream().map(ProcessStatus::name).collect(joining(", ")));
            Poll.pause(Poll.pauseAfter(Duration.ofNanos(System.nanoTime() - start)));
        }
    }

    private void requireHope(ProcessStatus status, String complaint) {
        if (status.phase() == Phase.FAILING && requireNonNull(watches.get(status.spec())).hopeless) {
            throw new ProcessFailedException(status.name() + " " + complaint, group.log(status.name()));
        }
    }

    /** What the supervisor remembers of one process between steps. */
    private final class Watch {
        private final ProcessSpec spec;
        private final String fingerprint;
        private final @Nullable Prober prober;

        /** The process that we started and have not yet seen ready. */
        private @Nullable ProcessId unproven;

        private @Nullable ProcessId lastReady;
        private @Nullable ProcessId lastAsked;
        private long nextProbe = System.nanoTime();
        private long nextStart = System.nanoTime();
        private Duration backOff = Duration.ofSeconds(1);
        private String failure = "";

        /** The idle time since the process was started or last answered. It is null while the process answers. */
        private @Nullable IdleTime idle;

        /** Whether the process has exited, or is idle and does not answer. A process that is only slow does not count. */
        private boolean hopeless;

        Watch(ProcessSpec spec) {
            this.spec = spec;
            this.fingerprint = spec.fingerprint();
            this.prober = spec.health() == null ? null : new Prober(spec.health());
        }

        ProcessStatus step(@Nullable Started started, BooleanSupplier mayStart) {
            if (started != null
                    && started.fingerprint().equals(fingerprint)
                    && started.id().alive()) {
                return probe(started);
            }
            if (started != null && started.id().equals(unproven)) {
                noteCrash();
            }
            if (System.nanoTime() - nextStart < 0 || !mayStart.getAsBoolean()) {
                return unlessFailing(Phase.WAITING);
            }
            group.start(spec.name());
            unproven = Optional.ofNullable(group.state().started().get(spec.name()))
                    .map(Started::id)
                    .orElse(null);
            return unlessFailing(Phase.STARTING);
        }

        private ProcessStatus probe(Started started) {
            boolean wasReady = started.id().equals(lastReady);
            if (wasReady && failure.isEmpty() && System.nanoTime() - nextProbe < 0) {
                return unlessFailing(Phase.READY);
            }
            if (!wasReady && started.id().equals(lastAsked) && System.nanoTime() - nextProbe < 0) {
                return unlessFailing(Phase.STARTING);
            }
            group.log(spec.name()).rotateIfLarge();
            if (idle == null || !started.id().equals(lastAsked)) {
                idle = new IdleTime();
            }
            // Idleness is sampled before the probe, because the probe wakes the process.
            idle.look(wasReady && failure.isEmpty() ? Stream.empty() : withDependencies());
            hopeless |= idle.exceeds(idleLimit);
            lastAsked = started.id();
            Duration age = Duration.ofMillis(System.currentTimeMillis() - started.epochMillis());
            boolean overdue = idle.exceeds(idleLimit) || age.compareTo(StartupDeadline.USUAL_TIMEOUT) > 0;
            Optional<String> problem = ask();
            if (problem.isPresent() && (wasReady || overdue)) {
                // A busy machine can lose one answer, so the probe is repeated.
                problem = ask();
                problem.ifPresent(text -> failure = "runs, but " + text);
            }
            if (problem.isPresent()) {
                nextProbe = System.nanoTime() + Poll.pauseAfter(age).toNanos();
                return unlessFailing(Phase.STARTING);
            }
            lastReady = started.id();
            unproven = null;
            failure = "";
            idle = null;
            hopeless = false;
            backOff = Duration.ofSeconds(1);
            nextProbe = System.nanoTime() + PROBE_INTERVAL.toNanos();
            return unlessFailing(Phase.READY);
        }

        private Stream<ProcessId> withDependencies() {
            return group.sharedState().started().entrySet().stream()
                    .filter(entry ->
                            entry.getKey().equals(spec.name()) || spec.after().contains(entry.getKey()))
                    .map(entry -> entry.getValue().id());
        }

        private Optional<String> ask() {
            return prober == null ? Optional.empty() : prober.failure();
        }

        private void noteCrash() {
            unproven = null;
            hopeless = true;
            nextStart = System.nanoTime() + backOff.toNanos();
            backOff = Collections.min(List.of(backOff.multipliedBy(2), LONGEST_BACK_OFF));
            // The first crash's message is kept, because later ones differ only in their timestamps.
            if (failure.isEmpty()) {
                String lastLine = String.join("", group.log(spec.name()).tail(1));
                failure = "exits while starting: "
                        + lastLine.substring(0, Math.min(lastLine.length(), MAX_DETAIL_LENGTH));
            }
        }

        private ProcessStatus unlessFailing(Phase phase) {
            return new ProcessStatus(spec, failure.isEmpty() ? phase : Phase.FAILING, failure);
        }
    }
}
