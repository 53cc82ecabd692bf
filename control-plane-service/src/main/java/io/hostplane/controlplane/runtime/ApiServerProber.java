package io.hostplane.controlplane.runtime;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.common.remote.Access;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Maintains objects in a guest through its API server. It retries quickly, and reports a failure only once it has lasted. */
public abstract class ApiServerProber<T extends ApiServerProber.ProbeTarget, S extends ApiServerProber.ProbeResult>
        extends HealthProber {
    private static final Duration IN_DOUBT = Duration.ofMillis(200);
    private static final Duration WHILE_FAILING = Duration.ofSeconds(3);

    /** The guest to probe, and the objects that it should have. */
    public interface ProbeTarget {
        Access access();
    }

    /** The result of one probe. A result that differs from the last triggers a reconciliation. */
    public interface ProbeResult {
        boolean settled();
    }

    private final Duration atRest;
    private final Duration grace;
    private final Runnable onChange;
    private volatile T target;
    private volatile @Nullable S lastResult;
    private @Nullable GuestApi api;
    private @Nullable Long failingSince;

    protected ApiServerProber(T target, Duration atRest, Duration grace, Runnable onChange) {
        this.target = target;
        this.atRest = atRest;
        this.grace = grace;
        this.onChange = onChange;
    }

    protected abstract S inspect(GuestApi guest, T target);

    /** What to report of a failure during its grace period. By default the last result stands. */
    protected Optional<S> inDoubt(S result, Duration failing) {
        return Optional.empty();
    }

    public final void setTarget(T next) {
        if (!next.equals(target)) {
            target = next;
            probeSoon();
        }
    }

    /** Empty until there is something to report. */
    public final Optional<S> lastResult() {
        return Optional.ofNullable(lastResult);
    }

    @Override
    protected final Duration probe() {
        T current = target;
        GuestApi guest = api != null && api.access().equals(current.access()) ? api : new GuestApi(current.access());
        api = guest;
        S result = inspect(guest, current);
        if (result.settled()) {
            failingSince = null;
            publish(result);
            return atRest;
        }
        failingSince = requireNonNullElse(failingSince, System.nanoTime());
        Duration failing = Duration.ofNanos(System.nanoTime() - failingSince);
        if (failing.compareTo(grace) >= 0) {
            publish(result);
            return WHILE_FAILING;
        }
        inDoubt(result, failing).ifPresent(this::publish);
        return IN_DOUBT;
    }

    private void publish(S result) {
        if (!result.equals(lastResult)) {
            lastResult = result;
            onChange.run();
        }
    }
}
