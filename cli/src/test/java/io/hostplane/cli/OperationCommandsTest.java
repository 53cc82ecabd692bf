package io.hostplane.cli;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.Operation;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.WithApiServer;
import io.hostplane.text.DocumentReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No service runs, so the test writes the cluster's status. */
@WithApiServer
class OperationCommandsTest {
    private static final String REPOSITORY = "r.example:5000/kube-apiserver:";
    private static final String ENCRYPTED = "EtcdDataEncryptionUpToDate";

    private final ApiServer server;
    private final KubernetesClient client;
    private final ClusterHandle cluster;
    private Optional<Run> last = Optional.empty();

    OperationCommandsTest(ApiServer server) {
        this.server = server;
        client = server.client();
        cluster = ClusterHandle.create(
                client,
                Examples.cluster(
                        server.newNamespace(),
                        "c",
                        "release: {image: '%sv1.33.4@sha256:%s'}".formatted(REPOSITORY, "0".repeat(64))));
    }

    @AfterEach
    void giveTheStreamsBack() {
        last.ifPresent(Run::close);
    }

    @ParameterizedTest
    @CsvSource({
        "rotate ca c, ROTATE_CA",
        "rotate signing-key c, ROTATE_SIGNING_KEY",
        "revoke-kubeconfig c, REVOKE_KUBECONFIG",
        "backup c, BACKUP",
        "restore c --from latest --yes, RESTORE",
        "recover-quorum c -y, RECOVER_QUORUM"
    })
    void aRequestIsFollowedPastAnEarlierAnswerAndAFault(String words, Operation operation) {
        report(operation.condition(), "True", "AsExpected", Operation.answering("earlier") + "Long done.");

        Run run = run(words);
        String request = awaitRequest(operation);
        String prefix = Operation.answering(request);
        run.assertKeepsWaiting();
        report(operation.condition(), "False", "BucketUnavailable", prefix + "The bucket is full.");
        cluster.annotate(StatusAnnotations.answered(operation).orElseThrow(), request);
        run.awaitProgress("] Failed, and is tried again: " + prefix + "The bucket is full.");
        report(operation.condition(), "True", "AsExpected", "All is well.");

        assertThat(run.awaitExit(0)).contains("] All is well.").doesNotContain("Long done");
    }

    @Test
    void aRestoreAsksFirstAndEndsWithTheReasonOfARefusal() {
        assertThat(typing("d\n", "restore c --from b-1").awaitExit(1)).contains("the backup b-1", "--yes");
        assertThat(run("recover-quorum c").awaitExit(1)).contains("Nothing was rebuilt");
        assertThat(cluster.get().getMetadata().getAnnotations().keySet())
                .doesNotContainAnyElementsOf(Operation.annotations().toList());

        Run run = typing("c\n", "restore c --from b-1");
        String request = awaitRequest(Operation.RESTORE);
        report("EtcdRestored", "False", "Refused", Operation.answering(request) + "It is damaged.");
        cluster.annotate(StatusAnnotations.answered(Operation.RESTORE).orElseThrow(), request);

        assertThat(run.awaitExit(1)).contains("does not carry out the restore.", "It is damaged.");
        run("restore c --from b-1 --yes --no-wait").awaitExit(0);
        assertThat(awaitRequest(Operation.RESTORE)).startsWith("b-1#").isNotEqualTo(request);
    }

    @Test
    void aWaitEndsWithItsTimeAnotherRequestOrAPause() {
        assertThat(run("backup c --timeout 1s").awaitExit(1)).contains("The request stays");

        Run superseded = run("backup c");
        superseded.awaitProgress("Asked");
        cluster.annotate("hostplane.io/backup-now", "another");
        assertThat(superseded.awaitExit(1)).contains("hostplane.io/backup-now was changed again");

        report("ReconciliationActive", "False", "ReconciliationPaused", "Nothing is changed.");
        assertThat(run("backup c").awaitExit(1)).contains("It has not begun", "spec.pausedUntil holds");
    }

    @Test
    void anUpgradeKeepsTheRepositoryAndEndsOnlyWithTheHistory() {
        report("Upgraded", "False", "Refused", "An earlier target is wrong.");
        Run run = run("upgrade c --to 1.34.3");
        run.awaitProgress("Asked");
        assertThat(cluster.get().getSpec().release().image()).isEqualTo(REPOSITORY + "v1.34.3");

        reportHistory("Partial", "1.34.3");
        run.assertKeepsWaiting();
        report("Upgraded", "False", "InProgress", "etcd moves.");
        run.awaitProgress("etcd moves.");
        report("Upgraded", "True", "AsExpected", "Every component runs v1.34.3.");
        run.assertKeepsWaiting();
        reportHistory("Completed", "1.34.3");

        assertThat(run.awaitExit(0)).contains("The cluster runs " + REPOSITORY + "v1.34.3");
    }

    @Test
    void aChangeOfAFieldThatAGitOpsToolOwnsIsMadeWithAWarning() {
        HostedCluster manifest = Examples.cluster(cluster.namespace(), "managed", "{}");
        client.resource(manifest).fieldManager("kustomize-controller").serverSideApply();

        assertThat(run("upgrade managed --to 1.35.0 --no-wait").awaitExit(0))
                .contains("Warning: spec.release.image is managed by 'kustomize-controller'");
        assertThat(client.resource(manifest).require().getSpec().release().image())
                .endsWith("v1.35.0");
        assertThat(run("hibernate managed --no-wait").awaitExit(0)).doesNotContain("Warning");
    }

    @Test
    void aRefusedUpgradeGivesTheReasonAndTheWayBack() {
        reportHistory("Completed", "1.33.4");
        Run run = run("upgrade c --to other.example/kube-apiserver:v1.35.0");
        run.awaitProgress("Asked");

        report("ValidReleaseImage", "False", "Refused", "It skips a minor version.");

        assertThat(run.awaitExit(1))
                .contains("It skips a minor version.", "hostplane upgrade " + cluster.namespace() + "/c --to 1.33.4");
    }

    @Test
    void encryptionIsSwitchedOnAndTheOldKeyIsReleasedOnlyOnceTheNewOneIsInUse() {
        run("rotate encryption-key c --no-wait").awaitExit(0);
        String first = activeKey();
        Secret made = client.secrets()
                .inNamespace(cluster.namespace())
                .withName(first)
                .require();
        assertThat(Base64.getDecoder().decode(made.getData().get("key"))).hasSize(32);

        createKey("mine", 16);
        Run run = run("rotate encryption-key c --secret mine");
        run.awaitProgress("Asked");
        assertThat(activeKey()).isEqualTo("mine");
        report(ENCRYPTED, "True", "AsExpected", "All is encrypted.");
        run.assertKeepsWaiting();
        cluster.annotate(StatusAnnotations.ENCRYPTION_KEY, "mine");

        assertThat(run.awaitExit(0))
                .contains("The old Secret %s/%s may be deleted".formatted(cluster.namespace(), first));
    }

    @Test
    void aWrongKeyNeverReachesTheSpec() {
        createKey("short", 5);

        assertThat(run("rotate encryption-key c --secret short").awaitExit(1)).contains("has 5 bytes");
        assertThat(run("rotate encryption-key c --secret absent").awaitExit(1)).contains("does not exist");
        assertThat(cluster.get().getSpec().secretEncryption()).isNull();
    }

    @Test
    void aScheduleIsSetAndEndedWithoutABackupAndWithoutTheServiceTheListIsItsLast() {
        assertThat(run("backup c --schedule", "99 99 * * *").awaitExit(2)).contains("five fields");
        run("backup c --keep 3 --schedule", " 0 3  * * *").awaitExit(0);
        assertThat(Operation.value(cluster.get(), Operation.BACKUP_SCHEDULE)).contains("0 3 * * *");
        assertThat(run("backup c --schedule off").awaitExit(0)).contains("on no schedule", "newest 3");
        assertThat(cluster.get().getMetadata().getAnnotations())
                .containsEntry(Operation.BACKUP_RETENTION, "3")
                .containsEntry(Operation.BACKUP_SCHEDULE, "off")
                .doesNotContainKey("hostplane.io/backup-now");

        assertThat(run("backup c --list").awaitExit(1)).contains("control-plane-service is not running");
        client.resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(cluster.controlPlaneNamespace())
                        .endMetadata()
                        .build())
                .create();
        client.resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withNamespace(cluster.controlPlaneNamespace())
                        .withName(Operation.LEDGER)
                        .endMetadata()
                        .addToData(Operation.BACKUPS_ENTRY, "b-1\nb-2\n")
                        .build())
                .create();
        assertThat(run("backup c --list").awaitExit(0).lines()).endsWith("b-1", "b-2");
    }

    @Test
    void aClusterSleepsAndWakes() {
        report("Hibernated", "False", "Postponed", "It waits for the backup.");
        Run sleep = run("hibernate c");
        sleep.awaitProgress("It waits for the backup.");
        assertThat(Operation.wantsHibernation(cluster.get())).isTrue();
        report("Hibernated", "True", "AsExpected", "Nothing runs.");
        assertThat(sleep.awaitExit(0)).contains("Nothing runs.");
        assertThat(run("status c").awaitExit(3)).contains("Hibernated");

        Run wake = run("wake c");
        wake.awaitProgress("Asked");
        assertThat(Operation.value(cluster.get(), Operation.HIBERNATE)).isEmpty();
        report("Available", "False", "WaitingForAvailable", "Waiting for etcd.");
        wake.awaitProgress("Waiting for etcd.");
        report("Available", "True", "AsExpected", "The API server answers.");
        assertThat(wake.awaitExit(0)).contains("The API server answers.");
    }

    @Test
    void anOpenShiftClusterIsRefusedAndLeftAsItIs() {
        cluster.patchSpec("{\"release\":{\"image\":\"r.example/ocp-release:4.20.0\"}}");
        HostedCluster before = cluster.get();

        for (String words : List.of("upgrade c --to 1.34.3", "rotate encryption-key c", "backup c", "hibernate c")) {
            assertThat(run(words).awaitExit(1)).contains("is an OpenShift cluster");
        }
        assertThat(cluster.get().getMetadata()).isEqualTo(before.getMetadata());
        assertThat(client.secrets().inNamespace(cluster.namespace()).list().getItems())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "upgrade c --to 1.34, neither a version",
        "backup c --schedule daily, five fields",
        "backup c --keep 0, from 1 to 9999",
        "backup c --keep 10000, from 1 to 9999",
        "backup c --list --keep 2, changes nothing",
        "restore c --from a#b, no backup's name"
    })
    void aWrongCommandLineIsNamed(String words, String message) {
        assertThat(run(words).awaitExit(2)).contains(message);
    }

    private Run run(String words, String... more) {
        return typing("", words, more);
    }

    private Run typing(String typed, String words, String... more) {
        last.ifPresent(Run::close);
        List<String> arguments = new ArrayList<>(List.of(words.split(" ", -1)));
        arguments.addAll(List.of(more));
        arguments.addAll(List.of("--kubeconfig", server.kubeconfig().toString(), "-n", cluster.namespace()));
        last = Optional.of(new Run(typed, arguments));
        return last.get();
    }

    private String awaitRequest(Operation operation) {
        eventually(() -> assertThat(operation.requestIn(cluster.get())).isPresent());
        return operation.requestIn(cluster.get()).orElseThrow();
    }

    /** As the cluster's only condition. */
    private void report(String type, String status, String reason, String message) {
        long generation = cluster.get().getMetadata().getGeneration();
        patchStatus(
                Map.of("conditions", List.of(new Condition(type, status, reason, message, generation, Instant.EPOCH))));
    }

    private void reportHistory(String state, String version) {
        String image = REPOSITORY + "v" + version;
        patchStatus(DocumentReader.read("""
                version:
                  desired: {image: '%1$s', version: %2$s}
                  observedGeneration: 1
                  availableUpdates: []
                  history: [{image: '%1$s', version: %2$s, state: %3$s, verified: false, startedTime: '%4$s', completionTime: '%4$s'}]
                """.formatted(image, version, state, Instant.EPOCH), "the test")
                .get(0));
    }

    private void patchStatus(Object status) {
        client.resource(cluster.get())
                .subresource("status")
                .patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        client.getKubernetesSerialization().asJson(Map.of("status", status)));
    }

    private String activeKey() {
        return cluster.get().getSpec().secretEncryption().aescbc().activeKey().name();
    }

    private void createKey(String name, int length) {
        client.resource(new SecretBuilder()
                        .withNewMetadata()
                        .withNamespace(cluster.namespace())
                        .withName(name)
                        .endMetadata()
                        .addToStringData("key", "k".repeat(length))
                        .build())
                .create();
    }
}
