package io.hostplane.common.controller;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.SampleService;
import io.hostplane.pki.KeyAlgorithm;
import io.hostplane.pki.Pem;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.WithApiServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@WithApiServer
@ExtendWith(OutputCaptureExtension.class)
class TelemetryTest {
    private static final String KEY = Pem.write(KeyAlgorithm.ECDSA_P256.generate());
    private static final String KEY_BODY = KEY.lines().skip(1).findFirst().orElseThrow();

    @Test
    @SuppressWarnings("JdkObsolete") // Two threads share the buffer.
    void eachPassIsASpanAndNeitherItNorTheLogHoldsAKey(ApiServer server, CapturedOutput output) throws IOException {
        StringBuffer spans = new StringBuffer();
        HttpServer collector = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        collector.createContext("/v1/traces", exchange -> {
            // Protobuf keeps strings as they are.
            spans.append(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.ISO_8859_1));
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        collector.start();
        NodePool pool = SampleService.pool(server.newNamespace(), "traced");
        String cluster = Metadata.key(pool);
        AtomicInteger passes = new AtomicInteger();

        try (SampleService service = new SampleService(
                "telemetry",
                server.kubeconfig(),
                "spring.profiles.active=json-logs",
                "management.opentelemetry.tracing.export.schedule-delay=100ms",
                "management.opentelemetry.tracing.export.otlp.endpoint=http://127.0.0.1:"
                        + collector.getAddress().getPort() + "/v1/traces")) {
            service.onPass(pool, (seen, context) -> {
                if (passes.incrementAndGet() == 1) {
                    throw new IllegalStateException("cannot use " + KEY);
                }
            });
            server.client().resource(pool).create();

            eventually(() -> assertThat(Pattern.compile(Pattern.quote(cluster))
                            .matcher(spans)
                            .results())
                    .hasSize(2));
            assertThat(passes).hasValue(2);
            assertThat(spans)
                    .contains("reconcile sample", "cannot use")
                    .doesNotContain(KEY_BODY)
                    .doesNotContain("actuator");
            assertThat(service.actuator().get("/prometheus"))
                    .contains("hostplane_reconcile_seconds_count{controller=\"sample\"", "hostplane_leader 1.0");
            assertThat(service.actuator().get("/info")).contains("\"name\":\"telemetry\"");
            assertThat(service.actuator().as(server.token()).get("/env")).contains("404");
        } finally {
            collector.stop(0);
        }

        String line = output.getOut()
                .lines()
                .filter(it -> it.contains("cannot use"))
                .findFirst()
                .orElseThrow();
        assertThat(new ObjectMapper().readTree(line).path("cluster").asText()).isEqualTo(cluster);
        assertThat(output.getAll()).doesNotContain(KEY_BODY);
    }
}
