package io.hostplane.e2e;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.local.Poll;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Figures;
import io.hostplane.testing.PackagedService;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Scrapes the packaged service, and runs the command, at 1,000 clusters that each have a pool. It judges nothing. */
@Isolated
class FleetBenchmark {
    private static final int CLUSTERS = 1000;
    private static final int SAMPLES = 11;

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
                service.await(() ->
                        actuator.get("/prometheus").contains("{condition=\"not_Available\",platform=\"None\"} 1000.0"));
                service.await(() -> {
                    AuditLog lately = server.audit();
                    Poll.pause(Duration.ofSeconds(3));
                    return lately.writes("hostplane-").isEmpty();
                });

                AuditLog audit = server.audit();
                for (int scrape = 0; scrape < SAMPLES; scrape++) {
                    figures.record("A scrape, ms", 1000 * Figures.seconds(() -> actuator.get("/prometheus")));
                }
                figures.record("Series", (double) actuator.get("/prometheus")
                        .lines()
                        .filter(line -> !line.startsWith("#"))
                        .count());
                audit.requests("hostplane-").stream()
                        .filter(request -> !Set.of("leases", "").contains(request.resource()))
                        .collect(groupingBy(AuditLog.Request::verb, counting()))
                        .forEach((verb, count) -> figures.record("Requests meanwhile: " + verb, (double) count));
                status(server, figures);
                Runnable page = () -> assertThat(actuator.get("/fleet")).contains("\"total\":1000");
                for (int run = 0; run < SAMPLES; run++) {
                    figures.record("A page of /actuator/fleet, ms", 1000 * Figures.seconds(page));
                }
                figures.record("Resident at most, MiB", (double) service.peakResidentMebibytes());
            }
        }
        figures.print();
    }

    private static void status(ApiServer server, Figures figures) {
        Function<String, Double> timed = argument -> 1000
                * Figures.seconds(() -> assertThat(Command.run(
                                        Map.of(),
                                        "",
                                        List.of(
                                                LocalHostplane.launcher(),
                                                "status",
                                                argument,
                                                "--kubeconfig=" + server.kubeconfig()))
                                .exitCode())
                        .isZero());
        figures.record("The first `status -A`, ms", timed.apply("-A"));
        for (int run = 0; run < SAMPLES; run++) {
            figures.record("`status -A`, ms", timed.apply("-A"));
            figures.record("`status` of an empty namespace, ms", timed.apply("-n=default"));
        }
    }
}
