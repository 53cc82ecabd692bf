package io.hostplane.hostedcluster.fault;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.testing.fault.ApiProxy;
import io.hostplane.testing.fault.Fate;
import io.hostplane.testing.fault.FaultyProxy;
import java.util.concurrent.atomic.AtomicBoolean;

/** Keeps events from the service until it has done all that it can without them. */
final class StaleCache implements Disturbance {
    static final String ALL = "";
    static final String OWN_SECRETS = "/secrets\\?.*labelSelector";

    enum From {
        /** The service misses what others do. */
        THE_START,
        /** It misses what it has done itself. */
        THE_FIRST_WRITE
    }

    enum Events {
        LATE,
        DROPPED
    }

    private final ApiProxy proxy;
    private final String watches;
    private final From from;
    private final Events events;
    private long count;

    /** The watches are those in whose path and query this regular expression is found. */
    StaleCache(Rig rig, String watches, From from, Events events) {
        this.proxy = rig.proxy();
        this.watches = watches;
        this.from = from;
        this.events = events;
    }

    /** How often a watch was really behind. */
    long count() {
        return count;
    }

    @Override
    public void during(Runnable step, Runnable endState) {
        AtomicBoolean holding = new AtomicBoolean(from == From.THE_START);
        proxy.awaitQuiet();
        if (holding.get()) {
            proxy.holdEvents(watches);
        }
        proxy.follow(request -> {
            if (request.isWrite() && !holding.get()) {
                proxy.holdEvents(watches);
                holding.set(true);
            }
            return new Fate.Relayed(request);
        });
        try {
            step.run();
            eventually(() -> assertThat(holding).as("has written").isTrue());
            proxy.awaitQuiet();
        } finally {
            proxy.follow(FaultyProxy.Rule.NO_FAULT);
            count += events == Events.LATE ? proxy.deliverEvents() : proxy.dropEvents();
        }
        eventually(endState::run);
    }
}
