package io.hostplane.common.election;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.LeaderElectionRecord;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.Lock;
import io.hostplane.common.leader.NotLeadingException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One campaign for the Lease, and the term as leader that may follow. This class sits between the elector and the
 * Lease, and so knows when each renewal <em>began</em>, which is the time that other replicas see in the Lease. The
 * term ends one renew deadline after that time, however late the elector checks. A term that has ended never resumes.
 */
final class Term implements Lock {
    private enum State {
        CAMPAIGNING,
        LEADING,
        ENDED
    }

    private final long number;
    private final Lock lease;
    private final Duration renewDeadline;
    private State state = State.CAMPAIGNING;
    private long leadsUntil;
    private volatile long roundBegan;

    Term(long number, Lock lease, Duration renewDeadline) {
        this.number = number;
        this.lease = lease;
        this.renewDeadline = renewDeadline;
    }

    long number() {
        return number;
    }

    boolean isLeading() {
        return state() == State.LEADING;
    }

    synchronized void end() {
        state = State.ENDED;
    }

    @Override
    public @Nullable LeaderElectionRecord get(KubernetesClient client) {
        roundBegan = System.nanoTime();
        return read(client);
    }

    @Override
    public void create(KubernetesClient client, LeaderElectionRecord record) {
        renew(() -> lease.create(client, record));
    }

    @Override
    public void update(KubernetesClient client, LeaderElectionRecord record) {
        if (isOurs(record)) {
            write(client, () -> renew(() -> lease.update(client, record)));
        } else {
            end();
            write(client, () -> lease.update(client, record));
        }
    }

    @Override
    public String identity() {
        return lease.identity();
    }

    @Override
    public String describe() {
        return lease.describe();
    }

    private boolean isOurs(LeaderElectionRecord record) {
        return identity().equals(record.getHolderIdentity());
    }

    private @Nullable LeaderElectionRecord read(KubernetesClient client) {
        LeaderElectionRecord current = lease.get(client);
        if (isLeading() && (current == null || !isOurs(current))) {
            end();
        }
        return current;
    }

    /**
     * A conflict tells the holder that somebody has changed the Lease. If the holder still has it, the write is
     * repeated.
     */
    private void write(KubernetesClient client, Runnable attempt) {
        try {
            attempt.run();
        } catch (KubernetesClientException e) {
            if (e.getCode() != HTTP_CONFLICT && e.getCode() != HTTP_NOT_FOUND) {
                throw e;
            }
            LeaderElectionRecord current = read(client);
            if (current == null || !isOurs(current)) {
                throw e;
            }
            attempt.run();
        }
    }

    private void renew(Runnable request) {
        if (state() == State.ENDED) {
            throw new NotLeadingException();
        }
        request.run();
        synchronized (this) {
            if (state() != State.ENDED) {
                state = State.LEADING;
                leadsUntil = roundBegan + renewDeadline.toNanos();
            }
        }
    }

    private synchronized State state() {
        if (state == State.LEADING && System.nanoTime() - leadsUntil >= 0) {
            state = State.ENDED;
        }
        return state;
    }
}
