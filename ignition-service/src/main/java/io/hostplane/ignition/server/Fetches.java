package io.hostplane.ignition.server;

import static java.util.Objects.requireNonNull;

import io.hostplane.ignition.IgnitionProperties;
import io.hostplane.ignition.payload.Payload;
import io.hostplane.ignition.token.BootObjects;
import io.hostplane.ignition.token.PayloadCache;
import io.hostplane.ignition.token.ReachedMarks;
import io.hostplane.ignition.token.TokenSecret;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/**
 * Finds the payload for a token, and counts the requests. The rate is limited by pool, not by address: workers may
 * share an address with a stranger, whose failed requests must not lock them out.
 */
@Component
final class Fetches {
    private record Traffic(TokenBucket bucket, AtomicLong served, Meter meter) {}

    private final BootObjects objects;
    private final PayloadCache payloads;
    private final ReachedMarks marks;
    private final IgnitionProperties properties;
    private final Clock clock;
    private final MeterRegistry meters;
    private final Counter misses;

    /** By control-plane namespace and pool. Guarded by this. */
    private final Map<String, Map<String, Traffic>> traffic = new HashMap<>();

    Fetches(
            BootObjects objects,
            PayloadCache payloads,
            ReachedMarks marks,
            IgnitionProperties properties,
            Clock clock,
            MeterRegistry meters) {
        this.objects = objects;
        this.payloads = payloads;
        this.marks = marks;
        this.properties = properties;
        this.clock = clock;
        this.meters = meters;
        this.misses = Counter.builder("ign.server.payload.cache.miss")
                .description("Requests with a good token whose payload was not ready")
                .register(meters);
        objects.changes().subscribe(this::forgetGonePools);
    }

    /**
     * An unknown token gets the same retryable refusal as a payload that is not ready, since this replica's cache may
     * be behind.
     */
    Payload fetch(byte[] token, String claimedPool) throws Refusal {
        Instant now = clock.instant();
        TokenSecret secret = objects.open(token, claimedPool, now)
                .orElseThrow(() -> new Refusal(HttpStatus.NETWORK_AUTHENTICATION_REQUIRED));
        Optional<Payload> payload = payloads.get(secret, now);
        if (payload.isEmpty()) {
            misses.increment();
            throw new Refusal(HttpStatus.NETWORK_AUTHENTICATION_REQUIRED);
        }
        Traffic pool = trafficOf(secret);
        if (!pool.bucket().take(System.nanoTime())) {
            // The status is not 429, on which Ignition would give up.
            throw new Refusal(HttpStatus.SERVICE_UNAVAILABLE);
        }
        pool.served().incrementAndGet();
        marks.mark(secret);
        return payload.get();
    }

    void count(Refusal refusal) {
        meters.counter(
                        "hostplane.ignition.refusals",
                        "status",
                        Integer.toString(refusal.status().value()))
                .increment();
    }

    private synchronized Traffic trafficOf(TokenSecret secret) {
        return traffic.computeIfAbsent(secret.namespace(), unused -> new HashMap<>())
                .computeIfAbsent(secret.poolKey(), pool -> {
                    AtomicLong served = new AtomicLong();
                    // This is a gauge, since a counter's name would get the suffix _total, which HyperShift's metric
                    // lacks.
                    Meter meter = Gauge.builder("ign.server.get.request", served::get)
                            .description("The payloads that were served")
                            .tag("nodePool", pool)
                            .register(meters);
                    return new Traffic(
                            new TokenBucket(properties.poolBurst(), properties.poolRate(), System.nanoTime()),
                            served,
                            meter);
                });
    }

    private synchronized void forgetGonePools(String namespace) {
        traffic.computeIfPresent(namespace, (unused, pools) -> {
            Set<String> gone = new HashSet<>(pools.keySet());
            objects.tokenSecrets(namespace).forEach(secret -> gone.remove(secret.poolKey()));
            gone.forEach(
                    pool -> meters.remove(requireNonNull(pools.remove(pool)).meter()));
            return pools.isEmpty() ? null : pools;
        });
    }
}
