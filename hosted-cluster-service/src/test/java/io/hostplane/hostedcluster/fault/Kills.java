package io.hostplane.hostedcluster.fault;

import static io.hostplane.testing.Waiting.eventually;

import io.hostplane.testing.fault.Fate;
import io.hostplane.testing.fault.FaultyProxy;
import io.hostplane.testing.fault.Request;
import java.util.function.IntPredicate;

/** Lets a write through and then no other, until the service has been started anew and has so lost all that it knew. */
final class Kills implements Disturbance {
    /** A service that repeats a write at every start would never get further. */
    private static final int MAX_WRITES = 200;

    private final Rig rig;
    private final IntPredicate afterWrite;
    private int writes;
    private volatile boolean dead;
    private int count;

    /** The writes of each step are counted from 1. */
    Kills(Rig rig, IntPredicate afterWrite) {
        this.rig = rig;
        this.afterWrite = afterWrite;
    }

    int count() {
        return count;
    }

    @Override
    public void during(Runnable step, Runnable endState) {
        writes = 0;
        rig.proxy().follow(this::decide);
        try {
            step.run();
            for (int restarts = 0; diesBefore(endState); restarts++) {
                if (restarts > MAX_WRITES) {
                    throw new AssertionError("The service never stops writing");
                }
                count++;
                rig.service().whileStopped(() -> {
                    dead = false;
                    // Or the successor would wait for seconds.
                    rig.server()
                            .client()
                            .leases()
                            .inNamespace("default")
                            .withName("hostplane-hosted-cluster-service")
                            .delete();
                });
            }
        } finally {
            rig.proxy().follow(FaultyProxy.Rule.NO_FAULT);
            dead = false;
        }
    }

    private boolean diesBefore(Runnable endState) {
        eventually(() -> {
            if (!dead) {
                endState.run();
            }
        });
        if (!dead) {
            rig.proxy().awaitQuiet();
        }
        return dead;
    }

    /** The Lease is spared, so that the term does not end first. */
    private synchronized Fate decide(Request request) {
        if (request.isWrite()) {
            if (dead) {
                return Fate.status(403);
            }
            dead = afterWrite.test(++writes);
        }
        return new Fate.Relayed(request);
    }
}
