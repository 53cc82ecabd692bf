package io.hostplane.testing.fault;

import static io.hostplane.testing.Waiting.throughout;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.hostplane.testing.ApiServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** The ways in which the management cluster fails a service that has the shipped settings. */
public enum Outage {
    RESTART,
    STALL,
    TOO_MANY_REQUESTS,
    SERVER_ERRORS,
    /** The leader could write, and must not. */
    STALL_OF_THE_LEASE,
    /** The leader stays, and its passes fail. */
    REFUSED_WRITES,
    SILENT_WATCHES;

    /** Longer than the Lease. */
    public static final Duration LENGTH = Duration.ofSeconds(20);

    private static final Duration RENEW_DEADLINE = Duration.ofSeconds(10);
    private static final Duration RECOVERY = Duration.ofSeconds(60);

    /**
     * Returns at the outage's end.
     *
     * @param proxies one for each replica, the leader's first
     * @param work what users keep doing meanwhile
     */
    public void strike(ApiServer server, List<ApiProxy> proxies, Runnable work) {
        switch (this) {
            case RESTART -> {
                work.run();
                server.restart();
                work.run();
            }
            case SILENT_WATCHES -> {
                assertTrue(proxies.stream().mapToInt(ApiProxy::silenceWatches).sum() > 0, "The outage met no watch");
                work.run();
            }
            case STALL -> last(proxies, request -> true, new Fate.Swallowed(), work);
            case TOO_MANY_REQUESTS -> last(proxies, request -> true, Fate.status(429), work);
            case SERVER_ERRORS -> last(proxies, request -> true, Fate.status(500), work);
            case STALL_OF_THE_LEASE -> last(proxies.subList(0, 1), Request::isForLease, new Fate.Swallowed(), work);
            case REFUSED_WRITES -> last(proxies, Request::isWrite, Fate.status(500), work);
        }
    }

    /** Call this as a fault ends. Returns how long the assertions took to pass, which may be a minute. */
    public static Duration awaitRecovery(ThrowingRunnable assertions) {
        long end = System.nanoTime();
        Awaitility.await()
                .atMost(RECOVERY)
                .pollInterval(Duration.ofMillis(500))
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .ignoreExceptions()
                .untilAsserted(assertions);
        return Duration.ofNanos(System.nanoTime() - end);
    }

    public static void assertOnlyLeadersWrote(List<ApiProxy> proxies) {
        proxies.forEach(proxy -> assertEquals(List.of(), proxy.writesPast(RENEW_DEADLINE), "Past the renew deadline"));
    }

    private static void last(List<ApiProxy> proxies, Predicate<Request> victims, Fate fate, Runnable work) {
        AtomicInteger struck = new AtomicInteger();
        proxies.forEach(proxy -> proxy.follow(request -> {
            if (!victims.test(request)) {
                return new Fate.Relayed(request);
            }
            struck.incrementAndGet();
            return fate;
        }));
        try {
            throughout(LENGTH, work::run);
        } finally {
            proxies.forEach(proxy -> proxy.follow(FaultyProxy.Rule.NO_FAULT));
        }
        assertTrue(struck.get() > 0, "The outage met no request");
    }
}
