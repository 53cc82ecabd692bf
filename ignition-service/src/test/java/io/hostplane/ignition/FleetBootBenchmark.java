package io.hostplane.ignition;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Measures how long 1,000 workers take that fetch at once, each on a new TLS connection, and what that asks of the API server. */
class FleetBootBenchmark {
    private static final int POOLS = 10;
    private static final int WORKERS = 1000;

    @Test
    void measure() {
        try (ApiServer management = ApiServer.start();
                RunningService service = new RunningService(management)) {
            List<String> tokens = IntStream.range(0, POOLS)
                    .mapToObj(i -> service.newCluster().newPool("workers"))
                    .toList();
            Fetcher worker = service.newCluster().worker();
            System.out.printf(
                    "A payload has %d bytes%n",
                    worker.fetch(tokens.get(0)).body().length());
            for (String round : List.of("First", "Second", "Third")) {
                AuditLog audit = management.audit();
                List<Long> millis = boot(worker, tokens);
                System.out.printf(
                        "%s %d workers: half served after %d ms, all after %d ms. API requests but for the Lease and discovery: %s%n",
                        round,
                        WORKERS,
                        millis.get(WORKERS / 2),
                        millis.get(WORKERS - 1),
                        audit.requests(RunningService.USER_AGENT).stream()
                                .filter(request -> !List.of("leases", "").contains(request.resource()))
                                .map(request -> request.verb() + " " + request.resource())
                                .toList());
            }
        }
    }

    /** When each was served, in order. None tries twice. */
    private static List<Long> boot(Fetcher worker, List<String> tokens) {
        ExecutorService machines = Executors.newFixedThreadPool(WORKERS);
        AtomicLong start = new AtomicLong();
        CyclicBarrier power = new CyclicBarrier(WORKERS, () -> start.set(System.nanoTime()));
        try {
            List<Future<Long>> served = IntStream.range(0, WORKERS)
                    .mapToObj(i -> machines.submit(() -> {
                        power.await();
                        assertThat(worker.fetch(tokens.get(i % POOLS)).status()).isEqualTo(200);
                        return (System.nanoTime() - start.get()) / 1_000_000;
                    }))
                    .toList();
            List<Long> millis = new ArrayList<>();
            for (Future<Long> one : served) {
                millis.add(one.get());
            }
            Collections.sort(millis);
            return millis;
        } catch (InterruptedException | ExecutionException e) {
            throw new AssertionError(e);
        } finally {
            machines.shutdownNow();
        }
    }
}
