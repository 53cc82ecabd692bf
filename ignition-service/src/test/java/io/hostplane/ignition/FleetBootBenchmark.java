package io.hostplane.ignition;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Measures how long 1,000 workers take that fetch at once, each on a new TLS connection, and what that asks of the API
 * server. curl plays them, so that their half of each handshake takes little from the service.
 */
class FleetBootBenchmark {
    private static final int POOLS = 10;
    private static final int WORKERS = 1000;

    @Test
    void measure(@TempDir Path directory) throws Exception {
        Figures.ofRuns("Workers that boot at once", figures -> run(directory, figures));
    }

    private static void run(Path directory, Figures figures) throws IOException, InterruptedException {
        try (ApiServer management = ApiServer.start();
                RunningService service = new RunningService(management)) {
            List<String> tokens = IntStream.range(0, POOLS)
                    .mapToObj(i -> service.newCluster().newPool("workers"))
                    .toList();
            Fetcher worker = service.newCluster().worker();
            Path authority = Files.writeString(directory.resolve("ca.crt"), worker.authority());
            System.out.printf(
                    "A payload has %d bytes%n",
                    worker.fetch(tokens.get(0)).body().length());

            // Ignition offers X25519. Some systems have OpenSSL prefer P-384, which costs the service much more.
            int round = 0;
            for (String curve : List.of("X25519", "X25519", "X25519", "P-384")) {
                AuditLog audit = management.audit();
                long start = System.nanoTime();
                List<Process> racks = new ArrayList<>();
                for (String token : tokens) {
                    racks.add(boot(worker.port(), authority, token, curve));
                }
                for (Process rack : racks) {
                    assertThat(rack.inputReader().lines())
                            .as("Each status, and the number of new connections")
                            .hasSize(WORKERS / POOLS)
                            .containsOnly("200 1");
                    assertThat(rack.waitFor()).isZero();
                }
                round++;
                figures.record(
                        "Round %d, with %s: all served after, s".formatted(round, curve),
                        (System.nanoTime() - start) / 1e9);
                figures.record("API requests in a round, but for the Lease and discovery", (double)
                        audit.requests(RunningService.USER_AGENT).stream()
                                .filter(request -> !List.of("leases", "").contains(request.resource()))
                                .count());
            }
        }
    }

    /** One pool's workers. None tries twice, or resumes a session. */
    private static Process boot(int port, Path authority, String token, String curve) throws IOException {
        return new ProcessBuilder(
                        "curl",
                        "--silent",
                        "--no-progress-meter",
                        "--noproxy",
                        "*",
                        "--parallel",
                        "--parallel-immediate",
                        "--parallel-max",
                        String.valueOf(WORKERS / POOLS),
                        "--no-sessionid",
                        "--curves",
                        curve + ":P-256",
                        "--cacert",
                        authority.toString(),
                        "--capath",
                        authority.getParent().toString(),
                        "--header",
                        Fetcher.bearer(token),
                        "--output",
                        "/dev/null",
                        "--write-out",
                        "%{http_code} %{num_connects}\n",
                        "https://127.0.0.1:%d/ignition?[1-%d]".formatted(port, WORKERS / POOLS))
                .redirectErrorStream(true)
                .start();
    }
}
