package io.hostplane.bmac.plan;

import io.hostplane.bmac.report.HostProgress;
import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.Edit;
import io.hostplane.common.status.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What one reconciliation of a host is to write and to report. */
public final class HostPlan {
    private final Edit<BareMetalHost> host;
    private final Optional<Edit<Agent>> agent;
    private final List<Problem> problems = new ArrayList<>();
    private Optional<HostProgress> progress = Optional.empty();
    private Optional<Duration> requeueDelay = Optional.empty();
    private boolean deletesAgent;

    HostPlan(ObservedHost observed) {
        host = new Edit<>(observed.host());
        agent = observed.agent().map(Edit::new);
    }

    public Edit<BareMetalHost> host() {
        return host;
    }

    public Optional<Edit<Agent>> agent() {
        return agent;
    }

    /**
     * The change of the Agent's installation disk. It is sent even if the host's patch fails, since the old disk may be
     * the wrong one.
     */
    public Optional<Edit<Agent>> diskGuard() {
        return agent.flatMap(InstallationDisk::alone);
    }

    public boolean deletesAgent() {
        return deletesAgent;
    }

    /** The host's progress once this plan is written. It is empty for a host that this service does not manage. */
    public Optional<HostProgress> progress() {
        return progress.map(reached -> reached.with(problems));
    }

    /** When to reconcile again, for a change that no watch reports. */
    public Optional<Duration> requeueDelay() {
        return requeueDelay;
    }

    void reach(Optional<HostProgress> reached) {
        progress = reached;
    }

    void deleteAgent() {
        deletesAgent = true;
    }

    void requeueAfter(Duration time) {
        requeueDelay =
                requeueDelay.filter(earlier -> earlier.compareTo(time) < 0).or(() -> Optional.of(time));
    }

    void report(Problem problem) {
        problems.add(problem);
    }

    boolean hasProblems() {
        return !problems.isEmpty();
    }

    /** Whether the step had no problem. */
    boolean attempt(Runnable step) {
        try {
            step.run();
            return true;
        } catch (Problem problem) {
            report(problem);
            return false;
        }
    }
}
