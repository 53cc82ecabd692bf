package io.hostplane.common.task;

import java.time.Duration;
import org.springframework.util.backoff.BackOffExecution;
import org.springframework.util.backoff.ExponentialBackOff;

/** The delays between the attempts of one piece of work. Each is twice the last, up to a limit. It is not thread-safe. */
public final class BackOff {
    private final ExponentialBackOff policy;
    private BackOffExecution delays;

    public BackOff(Duration first, Duration longest) {
        policy = new ExponentialBackOff(Math.min(first.toMillis(), longest.toMillis()), 2);
        policy.setMaxInterval(longest.toMillis());
        delays = policy.start();
    }

    /** The delay after one more failure. */
    public Duration next() {
        return Duration.ofMillis(delays.nextBackOff());
    }

    /** Begins again with the first delay, as after a success. */
    public void reset() {
        delays = policy.start();
    }
}
