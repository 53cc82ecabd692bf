package io.hostplane.ignition.token;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.BootstrapToken;
import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.common.Threads;
import io.hostplane.common.cache.Changes;
import io.hostplane.common.status.Problem;
import io.hostplane.common.task.BackOff;
import io.hostplane.ignition.payload.Payload;
import io.hostplane.ignition.payload.Payloads;
import io.hostplane.text.Redaction;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Holds each token Secret's payload. A payload is built as soon as its inputs change, on threads of its own, since
 * that may wait for a mirror.
 */
@Component
public final class PayloadCache implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PayloadCache.class);
    private static final int BUILDERS = 4;
    private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(30);

    /** Ignition fetches once, so a machine is better off waiting than with a token that ends before its kubelet starts. */
    private static final Duration TIME_TO_JOIN = Duration.ofMinutes(5);

    /**
     * The result of building a payload from a Secret's current inputs.
     *
     * @param holdsUntil when the outcome changes though its inputs do not, if ever
     */
    record Outcome(String reason, String message, Optional<Instant> holdsUntil) {}

    /** The config is the Secret's entry, in base64. */
    private record Inputs(String config, BootstrapToken token) {
        Instant usableUntil() {
            return token.expires().minus(TIME_TO_JOIN);
        }
    }

    private record Built(Inputs inputs, Payload payload) {}

    private record Attempt(Inputs inputs, Outcome outcome) {}

    private final BootObjects objects;
    private final Payloads payloads;
    private final Clock clock;
    private final Timer generation;
    private final Changes<String> changes = new Changes<>();
    private final ScheduledExecutorService builders = new ScheduledThreadPoolExecutor(
            BUILDERS, Threads.daemons("payloads"), new ThreadPoolExecutor.DiscardPolicy());

    /** By namespace and the Secret's UID. */
    private final Map<String, Map<String, Slot>> slots = new ConcurrentHashMap<>();

    PayloadCache(BootObjects objects, Payloads payloads, Clock clock, MeterRegistry meters) {
        this.objects = objects;
        this.payloads = payloads;
        this.clock = clock;
        this.generation = Timer.builder("ign.server.payload.generation")
                .description("How long a payload takes to build")
                .serviceLevelObjectives(LongStream.of(10, 100, 1_000, 5_000, 15_000, 60_000)
                        .mapToObj(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(meters);
        // HyperShift's gauge ends in _total, which Prometheus's client allows a counter alone.
        FunctionCounter.builder(
                        "ign.server.payload.cache",
                        slots,
                        all -> all.values().stream()
                                .flatMap(namespace -> namespace.values().stream())
                                .filter(slot -> slot.good != null)
                                .count())
                .description("The payloads in memory")
                .register(meters);
        objects.changes().subscribe(this::refresh);
    }

    /** The last payload that was built for this Secret, while its bootstrap token is of use. */
    public Optional<Payload> get(TokenSecret secret, Instant now) {
        return slot(secret)
                .map(slot -> slot.good)
                .filter(good -> now.isBefore(good.inputs().usableUntil()))
                .map(Built::payload);
    }

    /** Empty until the present inputs have been tried. */
    Optional<Outcome> outcome(TokenSecret secret, Instant now) {
        try {
            Inputs inputs = inputs(secret, now);
            return slot(secret)
                    .map(slot -> slot.last)
                    .filter(attempt -> attempt.inputs().equals(inputs))
                    .map(Attempt::outcome);
        } catch (Problem missing) {
            return Optional.of(new Outcome(missing.reason(), missing.message(), Optional.empty()));
        }
    }

    /** Announces the namespace in which inputs have changed, or a build has ended. */
    Changes<String> changes() {
        return changes;
    }

    @Override
    public void close() {
        builders.shutdownNow();
    }

    private Optional<Slot> slot(TokenSecret secret) {
        return Optional.ofNullable(
                slots.getOrDefault(secret.namespace(), Map.of()).get(secret.uid()));
    }

    private synchronized void refresh(String namespace) {
        Instant now = clock.instant();
        Map<String, Slot> present = new HashMap<>();
        for (TokenSecret secret : objects.tokenSecrets(namespace)) {
            if (!secret.isExpired(now)) {
                Slot slot = slot(secret).orElseGet(() -> new Slot(namespace, secret.toString()));
                present.put(secret.uid(), slot);
                try {
                    slot.want(inputs(secret, now));
                } catch (Problem missing) {
                    slot.want(null);
                }
            }
        }
        slots.getOrDefault(namespace, Map.of()).forEach((uid, slot) -> {
            if (!present.containsKey(uid)) {
                slot.want(null);
            }
        });
        slots.compute(namespace, (unused, before) -> present.isEmpty() ? null : present);
        changes.announce(namespace);
    }

    private Inputs inputs(TokenSecret secret, Instant now) {
        String name = BootstrapToken.secret(secret.pool());
        Supplier<Problem> waiting = () -> new Problem(
                Reasons.WAITING_FOR_AVAILABLE,
                "Waiting for guest-config-service to put a fresh bootstrap token into Secret %s/%s."
                        .formatted(secret.namespace(), name));
        Secret stored = objects.secret(secret.namespace(), name).orElseThrow(waiting);
        Inputs inputs;
        boolean usable;
        try {
            inputs = new Inputs(
                    secret.secret().getData().getOrDefault(BootNames.CONFIG_KEY, ""), BootstrapToken.read(stored));
            usable = now.isBefore(inputs.usableUntil());
        } catch (RuntimeException e) {
            throw new Problem(
                    Reasons.INVALID_PAYLOAD,
                    Metadata.describe(stored)
                            + " holds no bootstrap token that this Hostplane can read. Delete it, and it is made again.");
        }
        if (!usable) {
            throw waiting.get();
        }
        return inputs;
    }

    /** One Secret's payload. It has one build at most, so a Secret that changes often holds up no other. */
    private final class Slot {
        private final String namespace;
        private final String description;
        private volatile @Nullable Built good;
        private volatile @Nullable Attempt last;

        // Guarded by this.
        private @Nullable Inputs wanted;
        private @Nullable Future<?> next;
        private boolean building;
        private final BackOff backOff = new BackOff(FIRST_RETRY, LONGEST_RETRY);

        Slot(String namespace, String description) {
            this.namespace = namespace;
            this.description = description;
        }

        /** Sets the inputs to build from. Null stops the building, and keeps the last payload. */
        synchronized void want(@Nullable Inputs inputs) {
            if (!Objects.equals(inputs, wanted)) {
                wanted = inputs;
                backOff.reset();
                schedule(Duration.ZERO);
            }
        }

        private synchronized void schedule(Duration delay) {
            if (next != null) {
                next.cancel(false);
            }
            next = builders.schedule(this::run, delay.toMillis(), TimeUnit.MILLISECONDS);
        }

        private void run() {
            Inputs inputs;
            synchronized (this) {
                if (building || wanted == null) {
                    return;
                }
                building = true;
                inputs = wanted;
            }
            Optional<String> failure = build(inputs);
            if (failure.isPresent()) {
                renewLastGood(inputs);
            }
            record(inputs, failure);
            synchronized (this) {
                building = false;
                if (!inputs.equals(wanted)) {
                    schedule(Duration.ZERO);
                } else if (failure.isPresent()) {
                    schedule(backOff.next());
                }
            }
            changes.announce(namespace);
        }

        /** Returns the reason if the build fails. */
        private Optional<String> build(Inputs inputs) {
            Timer.Sample sample = Timer.start();
            try {
                good = new Built(
                        inputs,
                        payloads.build(
                                WorkerConfig.decode(Base64.getDecoder().decode(inputs.config())), inputs.token()));
                sample.stop(generation);
                return Optional.empty();
            } catch (IllegalArgumentException unreadable) {
                return Optional.of(Redaction.redact(String.valueOf(unreadable.getMessage())));
            } catch (RuntimeException e) {
                return Optional.of(Problem.explain(e));
            }
        }

        /**
         * Rebuilds the last good config with the new bootstrap token, so that workers can still join while the current
         * config is broken.
         */
        private void renewLastGood(Inputs failed) {
            Built before = good;
            if (before != null
                    && !before.inputs().config().equals(failed.config())
                    && !before.inputs().token().equals(failed.token())) {
                build(new Inputs(before.inputs().config(), failed.token()))
                        .ifPresent(why -> LOG.debug("Cannot renew the payload of {}: {}", description, why));
            }
        }

        private void record(Inputs inputs, Optional<String> failure) {
            Attempt attempt = new Attempt(
                    inputs,
                    new Outcome(
                            failure.isPresent() ? Reasons.INVALID_PAYLOAD : Reasons.AS_EXPECTED,
                            failure.orElse("The payload is built."),
                            Optional.of(inputs.usableUntil())));
            if (failure.isPresent() && !attempt.equals(last)) {
                LOG.warn("Cannot build the payload of {}: {}", description, failure.get());
            }
            last = attempt;
        }
    }
}
