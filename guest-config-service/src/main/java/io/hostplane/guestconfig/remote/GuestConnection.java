package io.hostplane.guestconfig.remote;

import io.hostplane.common.remote.Access;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.common.remote.Transport;
import io.hostplane.common.remote.Unreachable;
import io.hostplane.common.task.BackOff;
import java.net.HttpURLConnection;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Maintains the connection to one cluster in the background, so that no reconciliation waits for a cluster that does
 * not answer.
 */
final class GuestConnection implements AutoCloseable {
    private static final Duration FIRST_RETRY = Duration.ofMillis(250);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(8);

    private final Access access;
    private final Supplier<Transport> transports;
    private final Duration probeInterval;
    private final Runnable wakeup;

    // The fields below are guarded by this object's lock.
    private Transport transport;
    private @Nullable Session session;
    private @Nullable Unreachable failure;
    private final BackOff backOff = new BackOff(FIRST_RETRY, LONGEST_RETRY);
    private boolean closed;

    /** Whether the cluster has taken a request and not answered it. Over HTTP/2, a 401 looks the same to Java 17. */
    private boolean swallowsRequests;

    GuestConnection(Access access, Supplier<Transport> transports, Duration probeInterval, Runnable wakeup) {
        this.access = access;
        this.transports = transports;
        this.probeInterval = probeInterval;
        this.wakeup = wakeup;
        this.transport = transports.get();
    }

    boolean isFor(Access wanted, Runnable wantedWakeup) {
        return access.equals(wanted) && wakeup.equals(wantedWakeup);
    }

    void open() {
        probe(transport);
    }

    /** Returns empty during the first attempt to connect. After a failure it throws {@link Unreachable} until a probe succeeds. */
    synchronized Optional<Session> session() {
        if (failure != null) {
            throw failure;
        }
        return Optional.ofNullable(session);
    }

    @Override
    public synchronized void close() {
        closed = true;
        transport.close();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback takes every failure.
    private void probe(Transport probed) {
        boolean useHttp1;
        synchronized (this) {
            if (closed || probed != transport) {
                return;
            }
            useHttp1 = swallowsRequests;
        }
        // An HTTP/1.1 connection ends with its request. An HTTP/2 connection stays open until its whole client is
        // discarded.
        probed.send(probed.request("/api")
                        .version(useHttp1 ? HttpClient.Version.HTTP_1_1 : HttpClient.Version.HTTP_2)
                        .build())
                .whenComplete((answer, thrown) -> {
                    if (thrown != null) {
                        failed(probed, probed.explain(thrown), !useHttp1 && Transport.hadConnected(thrown));
                    } else if (answer.code != HttpURLConnection.HTTP_OK) {
                        failed(
                                probed,
                                probed.unreachable(
                                        answer.code == HttpURLConnection.HTTP_UNAUTHORIZED
                                                ? "refuses the kubeconfig's credentials"
                                                : "answers " + answer.code),
                                false);
                    } else {
                        answered(probed);
                    }
                });
    }

    private void answered(Transport probed) {
        boolean changed = false;
        synchronized (this) {
            if (probed != transport) {
                return;
            }
            scheduleProbe(swallowsRequests ? Duration.ZERO : probeInterval);
            if (swallowsRequests) {
                swallowsRequests = false;
            } else if (session == null) {
                session = new Session(new RemoteApi(probed, cause -> failed(probed, cause, true)), wakeup);
                failure = null;
                changed = true;
            } else {
                backOff.reset();
            }
        }
        if (changed) {
            wakeup.run();
        }
    }

    private void failed(Transport used, Unreachable cause, boolean unanswered) {
        boolean changed;
        boolean replaced;
        synchronized (this) {
            if (closed || used != transport) {
                return;
            }
            changed = failure == null || !failure.problem().equals(cause.problem());
            replaced = unanswered || session != null;
            if (replaced) {
                transport = transports.get();
            }
            swallowsRequests |= unanswered && session == null;
            session = null;
            failure = cause;
            scheduleProbe(backOff.next());
        }
        if (replaced) {
            used.close();
        }
        if (changed) {
            wakeup.run();
        }
    }

    private void scheduleProbe(Duration delay) {
        Transport current = transport;
        CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                .execute(() -> probe(current));
    }
}
