package io.hostplane.ignition.server;

import static io.hostplane.ignition.Fetcher.bearer;
import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.Reasons;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.BootstrapToken;
import io.hostplane.api.contract.UserData;
import io.hostplane.ignition.Cluster;
import io.hostplane.ignition.Fetcher;
import io.hostplane.ignition.RunningService;
import io.hostplane.testing.AuditLog;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.Collections;
import java.util.UUID;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(RunningService.Shared.class)
class ListenerTest {
    private static Cluster cluster;
    private static Fetcher worker;
    private static String token;

    @BeforeAll
    static void createAPool(RunningService service) {
        cluster = service.newCluster();
        token = cluster.newPool("workers");
        worker = cluster.worker();
    }

    @AfterAll
    static void delete() {
        cluster.close();
    }

    @Test
    void aTokenGetsItsPayloadInEitherFormAndIsCountedUnderHyperShiftsNames(RunningService service) {
        Fetcher.Answer ignition =
                worker.ask("GET /ignition", bearer(token).replace("Bearer ", "bearer  "), "NodePool: another/pool");
        Fetcher.Answer script = worker.ask("GET " + UserData.SCRIPT_PATH, bearer(token));

        assertThat(ignition.head()).contains("200", "application/json", "no-store");
        assertThat(ignition.unpacked()).startsWith("{").contains(cluster.tenant() + ".workers.a");
        assertThat(script.body()).startsWith("#!/bin/sh");
        assertThat(service.actuator()
                        .get("/prometheus")
                        .lines()
                        .filter(line -> line.startsWith("ign_"))
                        .collect(joining("\n", "\n", "")))
                .contains(
                        "\nign_server_get_request{nodePool=\"" + cluster.tenant() + "/workers\"} ",
                        "\nign_server_token_rotation_total ",
                        "\nign_server_payload_cache_miss_total ",
                        "\nign_server_payload_cache_total ",
                        "\nign_server_payload_generation_seconds_bucket")
                .doesNotContain("another/pool");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 | GET /healthz             | Accept: */*
            401 | GET /ignition            | Accept: */*
            401 | GET /ignition            | Authorization: Basic YTpi
            401 | GET /ignition            | Authorization: Bearer !!
            401 | GET /ignition            | Authorization: Bearer
            511 | GET /ignition            | Authorization: Bearer d3Jvbmc=
            511 | GET /ignition-script     | Authorization: Bearer d3Jvbmc=
            404 | GET /                    | GOOD
            404 | GET /ignition/more       | GOOD
            404 | GET /actuator/prometheus | GOOD
            405 | POST /ignition           | GOOD
            405 | TRACE /ignition          | GOOD
            400 | GET /ignition{           | GOOD
            400 | GET /ignition            | HUGE
            413 | GET /ignition            | Content-Length: 100
            """)
    void anyOtherRequestGetsAStatusAndNothingMore(int status, String request, String header) {
        Fetcher.Answer answer =
                worker.ask(request, header.replace("GOOD", bearer(token)).replace("HUGE", bearer("x".repeat(7000))));

        assertThat(answer.status()).isEqualTo(status);
        assertThat(answer.body()).isEmpty();
        assertThat(answer.head()).doesNotContainIgnoringCase("tomcat").doesNotContain("Server:");
    }

    @Test
    void headersAreTakenUpToTheirLimits() {
        // The fetcher adds Host.
        IntUnaryOperator withLines = lines -> worker.ask(
                        "GET /healthz", Collections.nCopies(lines - 1, "A: b").toArray(String[]::new))
                .status();
        int around = "GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\nA: \r\n\r\n".length();
        IntUnaryOperator withBytes = bytes ->
                worker.ask("GET /healthz", "A: " + "b".repeat(bytes - around)).status();

        assertThat(IntStream.of(50, 51).map(withLines)).containsExactly(200, 400);
        assertThat(IntStream.of(8192, 8193).map(withBytes)).containsExactly(200, 400);
    }

    @Test
    void aStandbyServesWithinItsLimitsAndWritesTheMarkAlone(RunningService leader) {
        String unreached = UUID.randomUUID().toString();
        cluster.put(cluster.tokenSecret("far", "a", unreached));
        cluster.putBootstrapToken("far", BootstrapToken.LIFETIME);
        cluster.awaitReason("far", Reasons.AS_EXPECTED);
        eventually(() -> assertThat(cluster.secretOf("workers").getMetadata().getAnnotations())
                .containsKey(BootNames.REACHED));

        try (RunningService standby = new RunningService(
                leader.server(),
                "--hostplane.ignition.connection-time-limit=2s",
                "--hostplane.ignition.pool-burst=2",
                "--hostplane.ignition.pool-rate=1")) {
            eventually(() -> assertThat(standby.actuator().readiness())
                    .contains("standby")
                    .doesNotContain("OUT_OF_SERVICE"));
            Fetcher fetcher = new Fetcher(standby.port(), worker.authority());
            AuditLog audit = leader.server().audit();

            fetcher.awaitPayload(unreached, ".far.a");
            eventually(() -> assertThat(
                            Stream.generate(() -> fetcher.fetch(unreached).status())
                                    .limit(5))
                    .contains(503));
            // Neither that pool nor strangers use up another's allowance.
            IntStream.range(0, 5).forEach(i -> fetcher.awaitRefusal("wrong"));
            fetcher.awaitPayload(token);
            assertThat(dripsUntilCutOff(fetcher)).isTrue();

            eventually(() -> assertThat(audit.requests(RunningService.USER_AGENT))
                    .filteredOn(request -> request.namespace().equals(cluster.namespace()))
                    .extracting(request -> request.verb() + " " + request.name())
                    .containsExactly("patch token-far-a"));
            assertThat(cluster.secretOf("far").getMetadata().getAnnotations()).containsEntry(BootNames.REACHED, "True");
        }
    }

    /** A header that grows by ten bytes a second, and stays far below the limit on size. */
    private static boolean dripsUntilCutOff(Fetcher fetcher) {
        try (SSLSocket socket = fetcher.connect()) {
            socket.getOutputStream().write("GET /ignition HTTP/1.1\r\nSlow: ".getBytes(UTF_8));
            socket.setSoTimeout(100);
            for (int sent = 0; sent < 1000; sent++) {
                try {
                    return socket.getInputStream().read() < 0;
                } catch (SocketTimeoutException stillOpen) {
                    socket.getOutputStream().write('a');
                }
            }
            return false;
        } catch (IOException cutOff) {
            return cutOff instanceof SSLException || cutOff instanceof SocketException;
        }
    }
}
