package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.client.fleet.ClusterSnapshot;
import io.hostplane.pki.Sha256;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.Collector;
import io.hostplane.testing.Programs;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Prometheus and a collector of spans make of the services. */
@SharedHostplane.Together
class MonitoringIT {
    private static final ObjectMapper JSON = new ObjectMapper();

    @Test
    void oneTraceFollowsTheDemoAcrossTheServices(LocalHostplane hostplane) {
        String traceId = hostplane.demo().get().getSpec().clusterID().replace("-", "");
        // The fields of a span: 1 is its trace, 2 itself and 4 its parent.
        String inTrace = "\n\u0010" + bytes(traceId) + "\u0012\b";
        String root = bytes(Sha256.of(traceId).substring(0, 16));

        eventually(() -> {
            List<String> exports = Collector.shared().exports();
            assertThat(exports)
                    .anyMatch(export -> export.contains(inTrace + root) && export.contains("create cluster"));
            assertThat(ClusterSnapshot.SERVICES)
                    .allSatisfy(service -> assertThat(exports)
                            .anyMatch(export -> export.contains(service)
                                    && export.contains(inTrace)
                                    && export.contains("\"\b" + root)));
        });
    }

    @Test
    void eachQueryOfTheDashboardHasDataInARealPrometheus(LocalHostplane hostplane, @TempDir Path directory)
            throws IOException {
        String program = Programs.require("prometheus");
        ObjectNode config = JSON.createObjectNode();
        config.putObject("global").put("scrape_interval", "2s");
        LocalHostplane.SERVICES.forEach(service -> config.withArray("/scrape_configs")
                .addObject()
                .put("job_name", "hostplane-" + service)
                .put("metrics_path", "/actuator/prometheus")
                .putArray("static_configs")
                .addObject()
                .putArray("targets")
                .add(URI.create(hostplane.actuator(service).url()).getAuthority()));
        String address = "127.0.0.1:" + Workspace.ports().claimAny(directory);
        Process prometheus = new ProcessBuilder(
                        program,
                        "--config.file=" + Files.writeString(directory.resolve("config.yaml"), config.toString()),
                        "--storage.tsdb.path=" + directory.resolve("data"),
                        "--web.listen-address=" + address)
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("log").toFile())
                .start();
        try {
            List<String> queries = JSON.readTree(Helm.CHART
                            .resolve("files/monitoring/dashboard.json")
                            .toFile())
                    .findValuesAsText("expr");
            assertThat(queries).hasSizeGreaterThan(10);
            for (String query : queries) {
                eventually(() -> assertThat(JSON.readTree(new Actuator("http://" + address)
                                        .get("/api/v1/query?query=" + URLEncoder.encode(query, UTF_8)))
                                .at("/data/result"))
                        .as(query)
                        .isNotEmpty());
            }
        } finally {
            prometheus.destroyForcibly().onExit().join();
        }
    }

    private static String bytes(String hex) {
        return new String(HexFormat.of().parseHex(hex), StandardCharsets.ISO_8859_1);
    }
}
