package io.hostplane.e2e;

import io.hostplane.local.Poll;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Examples;
import io.hostplane.testing.PackagedService;
import java.time.Duration;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Scrapes the packaged service while it holds 1,000 clusters, each with a pool. It judges nothing. */
@Isolated
class ScrapeBenchmark {
    private static final int CLUSTERS = 1000;
    private static final int SCRAPES = 11;

    @Test
    void measure() {
        Figures figures = new Figures();
        try (ApiServer server = ApiServer.start()) {
            String namespace = server.newNamespace();
            server.client().resource(Examples.pullSecret(namespace)).create();
            IntStream.range(0, CLUSTERS).parallel().forEach(index -> {
                server.client()
                        .resource(Examples.cluster(namespace, "c" + index, "{}"))
                        .create();
                server.client()
                        .resource(Examples.pool(namespace, "p" + index, "c" + index))
                        .create();
            });
            try (PackagedService service = new PackagedService(server, LocalHostplane.CLUSTERS)) {
                Actuator actuator = service.actuator();
                PackagedService.await(() ->
                        actuator.get("/prometheus").contains("{condition=\"not_Available\",platform=\"None\"} 1000.0"));
                PackagedService.await(() -> {
                    AuditLog lately = server.audit();
                    Poll.pause(Duration.ofSeconds(3));
                    return lately.writes("hostplane-").isEmpty();
                });

                AuditLog audit = server.audit();
                for (int scrape = 0; scrape < SCRAPES; scrape++) {
                    figures.record("A scrape, ms", 1000 * Figures.seconds(() -> actuator.get("/prometheus")));
                }
                figures.record("Series", (double) actuator.get("/prometheus")
                        .lines()
                        .filter(line -> !line.startsWith("#"))
                        .count());
                figures.record("Requests meanwhile, but for the Lease and discovery", (double)
                        audit.requests("hostplane-").stream()
                                .filter(request -> !Set.of("leases", "").contains(request.resource()))
                                .count());
                figures.record("Resident at most, MiB", (double) service.peakResidentMebibytes());
            }
        }
        figures.print();
    }
}
