package io.hostplane.hostedcluster.metrics;

import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.hostedcluster.Installation;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Programs;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.RegisterExtension;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FleetMetricsTest {
    private static final Path PORTS = Workspace.temporaryDirectory();
    private static final int PORT = Workspace.ports().claimAny(PORTS);
    private static final String ID = "12345678-1234-1234-1234-123456789012";

    @RegisterExtension
    static final Installation installation = new Installation("--metrics-addr=127.0.0.1:" + PORT);

    private ClusterHandle cluster;

    @BeforeAll
    void createFleet() {
        cluster = installation.cluster(
                "watched",
                "{labels: {api.openshift.com/limited-support: 'true'}, annotations: {hypershift.openshift.io/cluster-size-override: \"a\\\"b\\nc\"}}",
                "{clusterID: %s, configuration: {proxy: {httpProxy: 'http://proxy.test:3128'}}}".formatted(ID));
        installation.pool(cluster, "workers", "replicas: 3");
        eventually(() -> assertThat(scrape())
                .contains(
                        "hypershift_hostedclusters_failure_conditions{condition=\"not_Available\",platform=\"None\"} 1.0",
                        "hypershift_nodepools{platform=\"None\"} 1.0"));
    }

    @AfterAll
    static void freePort() {
        PrivateFiles.delete(PORTS);
    }

    @Test
    void clustersAndPoolsHaveHyperShiftsNamesAndLabels() {
        String own = "_id=\"%s\",name=\"watched\",namespace=\"%s\"".formatted(ID, cluster.namespace());

        assertThat(scrape())
                .contains(
                        "hypershift_hostedclusters{platform=\"None\"} 1.0",
                        "hypershift_hostedclusters{platform=\"AWS\"} 0.0",
                        "hypershift_cluster_limited_support_enabled{%s} 1.0".formatted(own),
                        "hypershift_cluster_silence_alerts{%s} 0.0".formatted(own),
                        "hypershift_cluster_proxy{%s,proxy_http=\"1\",proxy_https=\"\",proxy_trusted_ca=\"\"} 1.0"
                                .formatted(own),
                        "hypershift_hostedcluster_nodepools{%s,platform=\"None\"} 1.0".formatted(own),
                        "hypershift_nodepools_size{_id=\"%s\",cluster_name=\"watched\",name=\"workers\",namespace=\"%s\",platform=\"None\"} 3.0"
                                .formatted(ID, cluster.namespace()))
                .anyMatch(line ->
                        line.startsWith("hypershift_cluster_waiting_initial_availability_duration_seconds{" + own))
                .anyMatch(line -> line.startsWith("hypershift_operator_info{")
                        && line.matches(".*latestSupportedVersion=\"\\d+\\.\\d+\\.0\".*"));
    }

    @Test
    void aConditionThatTurnsTrueIsTimed() {
        installation.patchStatus(
                cluster.controlPlane().require(), """
                conditions: [{type: EtcdAvailable, status: "True", reason: AsExpected, message: "", lastTransitionTime: "%s"}]
                """.formatted(Instant.now().truncatedTo(ChronoUnit.SECONDS)));

        eventually(() -> assertThat(scrape())
                .contains("hypershift_hosted_cluster_transition_seconds_count{condition=\"EtcdAvailable\"} 1"));
    }

    @Test
    void aBackupThatFailsIsFlaggedAndOneThatWaitsIsNot() {
        for (String reason : List.of("BucketUnavailable", "InProgress", "Refused", "Postponed")) {
            installation.patchStatus(cluster.controlPlane().require(), """
                    conditions: [{type: EtcdBackupSucceeded, status: "False", reason: %s, message: "", lastTransitionTime: "%s"}]
                    """.formatted(reason, Instant.EPOCH));
            int failing = Set.of("BucketUnavailable", "Refused").contains(reason) ? 1 : 0;

            eventually(() -> assertThat(installation.service().actuator().get("/prometheus"))
                    .contains("hostplane_cluster_backup_failing{hosted_cluster=\"%s/watched\"} %d.0"
                            .formatted(cluster.namespace(), failing)));
        }
    }

    @Test
    void aScrapeAsksTheApiServerNothing() {
        eventually(() -> {
            AuditLog audit = installation.server().audit();
            scrape();
            installation.client().namespaces().list();
            assertThat(audit.requests(Installation.AGENT))
                    .filteredOn(request -> !Set.of("leases", "").contains(request.resource()))
                    .isEmpty();
        });
    }

    @Test
    void promtoolTakesAllButHyperShiftsOwnNames() throws IOException {
        Process promtool = new ProcessBuilder(Programs.require("promtool"), "check", "metrics")
                .redirectErrorStream(true)
                .start();
        try (OutputStream input = promtool.getOutputStream()) {
            input.write(installation.service().actuator().get("/prometheus").getBytes(UTF_8));
        }

        assertThat(new String(promtool.getInputStream().readAllBytes(), UTF_8).lines())
                .containsOnly("hypershift_operator_info label names should be written in 'snake_case' not 'camelCase'");
    }

    private static List<String> scrape() {
        return new Actuator("http://127.0.0.1:" + PORT)
                .get("/metrics")
                .lines()
                .filter(line -> line.startsWith("hypershift_"))
                .toList();
    }
}
