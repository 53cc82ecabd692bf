package io.hostplane.api.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.text.Documents;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplanationTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:10:00Z");
    private static final String KUBERNETES = "kube-apiserver:v1.34.3";
    private static final String WELL = "{type: Available, status: 'True'}";

    @Test
    void aWaitingOpenShiftClusterIsExplainedByItsFailingPod() {
        Explanation explanation = explain(
                "{type: Available, status: 'False', reason: WaitingForAvailable, message: Waiting for control-plane-operator to report.}",
                "release:4",
                Map.of(),
                seen(
                        "{metadata: {namespace: a-b, name: fine}, status: {containerStatuses: [{state: {waiting: {reason: ContainerCreating}}}]}}"),
                seen(
                        "{metadata: {namespace: a-b, name: cpo}, status: {containerStatuses: [{state: {waiting: {reason: CrashLoopBackOff, message: back-off}}}]}}"));

        assertThat(explanation.cause()).isEqualTo("Pod a-b/cpo: CrashLoopBackOff: back-off");
        assertThat(explanation.chain())
                .containsExactly(
                        "HostedCluster a/b is Creating",
                        "HostedCluster a/b: Available is False (WaitingForAvailable)",
                        "Pod a-b/cpo: CrashLoopBackOff");
        assertThat(explanation.fix()).contains("kubectl -n a-b logs cpo --all-containers --previous");
    }

    @Test
    void aStatusThatNoServiceKeepsIsNotBelieved() {
        String lease =
                "{metadata: {name: x}, spec: {holderIdentity: x, leaseDurationSeconds: 15, renewTime: '2030-01-01T00:%s.000000Z'}}";
        String image = "kube-apiserver:v1.34.3";

        assertThat(explain(
                                WELL,
                                image,
                                Map.of(
                                        Evidence.CONTROL_PLANES,
                                        seen(lease.formatted("09:50")),
                                        Evidence.GUESTS,
                                        Seen.NOTHING))
                        .well())
                .isTrue();
        assertThat(explain(WELL, image, Map.of(Evidence.CONTROL_PLANES, seen(lease.formatted("09:00"))))
                        .cause())
                .startsWith("control-plane-service is not running");
    }

    @Test
    void anUnreachableGuestGetsAProbeAndAGuestsWordsGetIntoNoCommand() {
        String condition =
                WELL + ", {type: GuestConfigured, status: 'False', reason: GuestUnreachable, message: \"%s\"}";

        assertThat(explain(
                                condition.formatted("The API server does not answer in time."),
                                "kube-apiserver:v1.34.3",
                                Map.of())
                        .fix())
                .containsExactly("kubectl --kubeconfig <(hostplane kubeconfig b -n a) get --raw '/readyz?verbose'");
        assertThat(explain(condition.formatted("(see /a'; reboot; x.log)"), "kube-apiserver:v1.34.3", Map.of())
                        .fix())
                .containsExactly("tail -n 50 '/a'\\''; reboot; x.log'");
    }

    @Test
    void aClusterThatSleepsOrGoesToSleepHasNoProblem() {
        String stopped =
                "{type: Available, status: 'False', reason: Hibernated}, {type: EtcdAvailable, status: 'False', reason: Hibernated},"
                        + " {type: GuestConfigured, status: 'False', reason: GuestUnreachable}, ";
        Seen pool = seen(
                "{metadata: {namespace: a, name: p}, spec: {clusterName: b}, status: {conditions: [{type: Ready, status: 'False', message: No nodes.}]}}");

        for (String sleep : List.of("status: 'False', reason: InProgress", "status: 'True'")) {
            Seen cluster = cluster(stopped + "{type: Hibernated, " + sleep + "}", KUBERNETES);
            Explanation explanation = Explanation.of(new Evidence(
                    cluster, List.of(pool), Seen.NOTHING, Seen.NOTHING, List.of(), "h", Map.of(), List.of(), NOW));

            assertThat(Summary.ofAll(List.of(cluster), List.of(pool)).get(0))
                    .extracting(Summary::phase, Summary::problem)
                    .containsExactly(Phase.HIBERNATED, "");
            assertThat(explanation.well()).isTrue();
            assertThat(explanation.cause()).contains("hostplane wake a/b");
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            EtcdRestored,        Refused,           Available, hostplane restore b -n a --from BACKUP
            ValidReleaseImage,   Refused,           Available, hostplane upgrade b -n a --to VERSION
            EtcdBackupSucceeded, BucketUnavailable, Degraded,  hostplane status b -n a --watch
            SigningKeyRotated,   InProgress,        Available, hostplane status b -n a --watch
            Hibernated,          Postponed,         Available, hostplane status b -n a --watch
            """)
    void anOperationIsShownAndOnlyAFaultDegrades(String type, String reason, String phase, String fix) {
        String conditions = WELL + ", {type: %s, status: 'False', reason: %s, message: Why.}".formatted(type, reason);

        Explanation explanation = explain(conditions, KUBERNETES, Map.of());

        assertThat(explanation.phase()).hasToString(phase);
        assertThat(explanation.cause()).isEqualTo("Why.");
        assertThat(explanation.fix()).contains(fix);
        assertThat(problem(conditions)).isEqualTo("Why.");
    }

    @Test
    void neitherARefusalNorABackupHidesWhyAClusterDoesNotAnswer() {
        String down = "{type: Available, status: 'False', reason: WaitingForAvailable, message: Down.},"
                + " {type: SigningKeyRotated, status: 'False', reason: Refused, message: Refused.},"
                + " {type: EtcdBackupSucceeded, status: 'False', reason: EtcdUnreachable, message: No backup.}";

        assertThat(problem(down)).isEqualTo("Down.");
        assertThat(problem(down + ", {type: EtcdRestored, status: 'False', reason: InProgress, message: Restoring.}"))
                .isEqualTo("Restoring.");
    }

    private static String problem(String conditions) {
        return Summary.ofAll(List.of(cluster(conditions, KUBERNETES)), List.of())
                .get(0)
                .problem();
    }

    private static Seen cluster(String conditions, String image) {
        return seen("{metadata: {namespace: a, name: b}, spec: {release: {image: '%s'}}, status: {conditions: [%s]}}"
                .formatted(image, conditions));
    }

    private static Explanation explain(String conditions, String image, Map<String, Seen> leases, Seen... pods) {
        Seen cluster = cluster(conditions, image);
        return Explanation.of(new Evidence(
                cluster, List.of(), Seen.NOTHING, Seen.NOTHING, List.of(pods), "hostplane", leases, List.of(), NOW));
    }

    private static Seen seen(String yaml) {
        return new Seen(Documents.read(yaml, "the test").get(0));
    }
}
