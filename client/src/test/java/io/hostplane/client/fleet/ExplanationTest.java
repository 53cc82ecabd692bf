package io.hostplane.client.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.text.DocumentReader;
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
                                        ClusterSnapshot.CONTROL_PLANES,
                                        seen(lease.formatted("09:50")),
                                        ClusterSnapshot.GUESTS,
                                        Unstructured.NOTHING))
                        .well())
                .isTrue();
        assertThat(explain(WELL, image, Map.of(ClusterSnapshot.CONTROL_PLANES, seen(lease.formatted("09:00"))))
                        .cause())
                .startsWith("control-plane-service is not running");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            GuestConfigured                      | False | GuestUnreachable    | kubectl --kubeconfig <(hostplane kubeconfig b -n a) get --raw '/readyz?verbose'
            ValidHostedControlPlaneConfiguration | False | VersionNotInstalled | ./hostplane install-programs v1.34.3
            ValidConfiguration                   | False | SecretNotFound      | kubectl -n a create secret generic NAME --from-file FILE
            PayloadAPIsServed                    | False | CRDNotInstalled     | ./install-crds openshift
            AllFieldsApplied                     | False | UnknownAnnotation   | kubectl -n a edit hostedcluster b
            Degraded                             | True  | KeyMaterialLost     | hostplane status b -n a --watch
            Degraded                             | True  | ProvisioningFailed  | kubectl get storageclasses
            Degraded                             | True  | ComponentFailing    | hostplane dump b -n a
            """)
    void aRemedyFollowsFromTheReasonWhateverTheMessageSays(String type, String status, String reason, String fix) {
        String conditions =
                WELL + ", {type: %s, status: '%s', reason: %s, message: '%%s'}".formatted(type, status, reason);

        List<String> plain =
                explain(conditions.formatted("Reworded."), KUBERNETES, Map.of()).fix();

        assertThat(plain).endsWith(fix);
        assertThat(explain(conditions.formatted("Secret x/y is missing. Pod x/z: (see /a.log)"), KUBERNETES, Map.of())
                        .fix())
                .isEqualTo(plain);
    }

    @Test
    void aPodIsFoundByItsReason() {
        String pod =
                "{metadata: {namespace: a-b, name: %s}, status: {containerStatuses: [{state: {waiting: {reason: %s}}}]}}";
        Unstructured cluster =
                cluster("{type: Degraded, status: 'True', reason: ErrImagePull, message: Reworded.}", KUBERNETES);
        List<Unstructured> pods =
                List.of(seen(pod.formatted("one", "CrashLoopBackOff")), seen(pod.formatted("two", "ImagePullBackOff")));

        Explanation explanation = Explanation.of(new ClusterSnapshot(
                cluster, List.of(), Unstructured.NOTHING, cluster, pods, false, "h", Map.of(), List.of(), NOW));

        assertThat(explanation.cause()).isEqualTo("Reworded.");
        assertThat(explanation.fix()).containsExactly("kubectl -n a-b describe pod two");
    }

    @Test
    void aRefusedChangeIsExplainedByTheConditionThatRefusesIt() {
        String refused = WELL + ", {type: ReconciliationSucceeded, status: 'False', reason: Refused},"
                + " {type: Upgraded, status: 'False', reason: Refused}";

        Explanation explanation = explain(refused, KUBERNETES, Map.of());

        assertThat(explanation.phase()).isEqualTo(ClusterPhase.AVAILABLE);
        assertThat(explanation.fix()).contains("hostplane upgrade b -n a --to VERSION");
    }

    @Test
    void aClusterThatSleepsOrGoesToSleepHasNoProblem() {
        String stopped =
                "{type: Available, status: 'False', reason: Hibernated}, {type: EtcdAvailable, status: 'False', reason: Hibernated},"
                        + " {type: GuestConfigured, status: 'False', reason: GuestUnreachable}, ";
        Unstructured pool = seen(
                "{metadata: {namespace: a, name: p}, spec: {clusterName: b}, status: {conditions: [{type: Ready, status: 'False', message: No nodes.}]}}");

        for (String sleep : List.of("status: 'False', reason: InProgress", "status: 'True'")) {
            Unstructured cluster = cluster(stopped + "{type: Hibernated, " + sleep + "}", KUBERNETES);
            Explanation explanation = Explanation.of(new ClusterSnapshot(
                    cluster,
                    List.of(pool),
                    Unstructured.NOTHING,
                    Unstructured.NOTHING,
                    List.of(),
                    false,
                    "h",
                    Map.of(),
                    List.of(),
                    NOW));

            assertThat(ClusterSummary.ofAll(List.of(cluster), List.of(pool)).get(0))
                    .extracting(ClusterSummary::phase, ClusterSummary::problem)
                    .containsExactly(ClusterPhase.HIBERNATED, "");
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
        return ClusterSummary.ofAll(List.of(cluster(conditions, KUBERNETES)), List.of())
                .get(0)
                .problem();
    }

    private static Unstructured cluster(String conditions, String image) {
        return seen("{metadata: {namespace: a, name: b}, spec: {release: {image: '%s'}}, status: {conditions: [%s]}}"
                .formatted(image, conditions));
    }

    private static Explanation explain(
            String conditions, String image, Map<String, Unstructured> leases, Unstructured... pods) {
        Unstructured cluster = cluster(conditions, image);
        return Explanation.of(new ClusterSnapshot(
                cluster,
                List.of(),
                Unstructured.NOTHING,
                Unstructured.NOTHING,
                List.of(pods),
                false,
                "hostplane",
                leases,
                List.of(),
                NOW));
    }

    private static Unstructured seen(String yaml) {
        return new Unstructured(DocumentReader.read(yaml, "the test").get(0));
    }
}
