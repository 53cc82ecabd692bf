package io.hostplane.hostedcluster.addon.metrics;

import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.hostedcluster.Installation;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Pki;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Programs;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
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
    void aBackupsAgeIsTheClustersUntilItHasOne() {
        String backedUp =
                "conditions: [{type: BackedUp, status: '%s', reason: %s, message: '', lastTransitionTime: '1970-01-01T00:00:00Z'}]";
        Instant created = Instant.parse(cluster.get().getMetadata().getCreationTimestamp());
        installation.patchStatus(cluster.controlPlane().require(), backedUp.formatted("False", "NoBackupYet"));

        eventually(
                () -> assertThat(gauge("backed_up", ",reason=\"NoBackupYet\"")).contains(0.0));
        assertBackupAgeCountsFrom(created);

        Instant taken = created.minus(3, ChronoUnit.HOURS);
        installation.patchStatus(cluster.controlPlane().require(), backedUp.formatted("True", "AsExpected"));
        annotateControlPlane(StatusAnnotations.LAST_BACKUP, taken);

        eventually(() -> {
            assertThat(gauge("backed_up", ",reason=\"AsExpected\"")).contains(1.0);
            assertBackupAgeCountsFrom(taken);
        });
    }

    @Test
    void whatIsAboutToExpireIsInTheMetricAndTheStatus() {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        Consumer<Credential> pin = authority -> installation
                .client()
                .resource(new IgnitionEndpoint("ignition.test", authority.certificatePem())
                        .toConfigMap(cluster.controlPlaneNamespace()))
                .serverSideApply();
        Credential ending = authorityOfAge(3630);

        annotateControlPlane(StatusAnnotations.CERTIFICATES_EXPIRE, now.plus(25, ChronoUnit.DAYS));
        awaitExpiry(now.plus(25, ChronoUnit.DAYS));
        assertThat(cluster.awaitCondition(ConditionTypes.CERTIFICATES_RENEWED, "False")
                        .message())
                .startsWith("A certificate of the control plane");

        annotateControlPlane(StatusAnnotations.CERTIFICATES_EXPIRE, now.plus(100, ChronoUnit.DAYS));
        pin.accept(ending);
        awaitExpiry(ending.certificate().getNotAfter().toInstant());
        eventually(() -> assertThat(
                        cluster.condition(ConditionTypes.CERTIFICATES_RENEWED).message())
                .startsWith("The Ignition CA")
                .contains("Secret hostplane-ignition-ca"));

        pin.accept(authorityOfAge(3000));
        awaitExpiry(now.plus(100, ChronoUnit.DAYS));
        eventually(() -> assertThat(
                        Condition.find(cluster.get().status().conditions(), ConditionTypes.CERTIFICATES_RENEWED))
                .isEmpty());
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

    private static Credential authorityOfAge(int days) {
        return Pki.withDefaults(Clock.offset(Clock.systemUTC(), Duration.ofDays(-days)))
                .newAuthority("theirs");
    }

    private void annotateControlPlane(String annotation, Instant time) {
        installation.patch(
                cluster.controlPlane().require(), "metadata: {annotations: {%s: '%s'}}".formatted(annotation, time));
    }

    private void awaitExpiry(Instant time) {
        eventually(() ->
                assertThat(gauge("certificate_expiry_timestamp_seconds", "")).contains((double) time.getEpochSecond()));
    }

    private void assertBackupAgeCountsFrom(Instant start) {
        long before = Duration.between(start, Instant.now()).toSeconds();
        double age = gauge("backup_age_seconds", "").orElseThrow();
        assertThat(age)
                .isBetween(
                        (double) before, Duration.between(start, Instant.now()).toSeconds() + 1.0);
    }

    private Optional<Double> gauge(String name, String furtherLabels) {
        String series = "hostplane_cluster_%s{hosted_cluster=\"%s/watched\"%s} "
                .formatted(name, cluster.namespace(), furtherLabels);
        return installation
                .service()
                .actuator()
                .get("/prometheus")
                .lines()
                .filter(line -> line.startsWith(series))
                .map(line -> Double.valueOf(line.substring(series.length())))
                .findFirst();
    }

    private static List<String> scrape() {
        return new Actuator("http://127.0.0.1:" + PORT)
                .get("/metrics")
                .lines()
                .filter(line -> line.startsWith("hypershift_"))
                .toList();
    }
}
