package io.hostplane.hostedcluster.cluster;

import static io.hostplane.api.ConditionTypes.ALL_FIELDS_APPLIED;
import static io.hostplane.api.ConditionTypes.AVAILABLE;
import static io.hostplane.api.ConditionTypes.RECONCILIATION_SUCCEEDED;
import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.reference.KeyReference;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.Secrets;
import io.hostplane.hostedcluster.RunningService;
import io.hostplane.local.programs.Program;
import io.hostplane.local.programs.UserCache;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a pipeline or a GitOps tool sees of a change that has no effect. The test plays the control plane's services. */
@ExtendWith(RunningService.Shared.class)
class RefusedChangesTest {
    private static final String IMAGE = "registry.k8s.io/kube-apiserver:v1.34.3";
    private static final Path CACHE = Workspace.temporaryDirectory();

    private final RunningService service;
    private final KubernetesClient client;
    private final ClusterHandle cluster;

    RefusedChangesTest(RunningService service) {
        this.service = service;
        client = service.server().client();
        cluster = ClusterHandle.create(
                client, Examples.cluster(service.newNamespace(), "c", "release: {image: '%s'}".formatted(IMAGE)));
        cluster.awaitCondition(RECONCILIATION_SUCCEEDED, "True");
        client.resource(Secrets.of(cluster.controlPlaneNamespace(), "admin", Map.of("kubeconfig", "admin")))
                .create();
        report(ALL_FIELDS_APPLIED, "True", Reasons.AS_EXPECTED);
        cluster.awaitCondition(AVAILABLE, "True");
    }

    @Test
    void aRefusedReleaseFailsTheReconciliationAndShowsInTheTable() throws Exception {
        cluster.patchSpec("{\"release\":{\"image\":\"registry.k8s.io/kube-apiserver:v1.33.4\"}}");

        assertThat(cluster.awaitCondition(RECONCILIATION_SUCCEEDED, "False").reason())
                .isEqualTo(Reasons.REFUSED);
        assertThat(kubectl(0, "get", "hc")).contains("A change is not applied", "cannot go back a minor version");

        cluster.patchSpec("{\"release\":{\"image\":\"%s\"}}".formatted(IMAGE));
        cluster.awaitCondition(RECONCILIATION_SUCCEEDED, "True");
        assertThat(cluster.condition(AVAILABLE).message()).isEqualTo("Said of Available.");
    }

    @ParameterizedTest
    @CsvSource({
        "ValidHostedControlPlaneConfiguration, VersionNotInstalled,  False",
        "Upgraded,                             Refused,              False",
        "EtcdBackupSucceeded,                  InvalidConfiguration, False",
        "GuestConfigured,                      InvalidConfiguration, False",
        "EtcdRestored,                         Refused,              True"
    })
    void soDoesASettingThatAnotherServiceRefusesButNotARequest(String type, String reason, String succeeded) {
        report(type, "False", reason);

        cluster.awaitCondition(type, "False");
        assertThat(cluster.condition(RECONCILIATION_SUCCEEDED).status()).isEqualTo(succeeded);
        assertThat(cluster.condition(AVAILABLE).message().contains(type)).isEqualTo(succeeded.equals("False"));
    }

    @Test
    void aMistypedAnnotationIsNamedInAConditionAndAnEvent() {
        NodePool pool = Examples.pool(cluster.namespace(), "p", "c");
        pool.getMetadata().setAnnotations(Map.of("hostplane.io/protect", "true"));
        client.resource(pool).create();
        cluster.annotate("hostplane.io/backup-schedul", "@daily");

        assertThat(cluster.awaitCondition(ALL_FIELDS_APPLIED, "False").message())
                .contains("hostplane.io/backup-schedul is unknown", "hostplane.io/backup-schedule.");
        assertThat(cluster.condition(AVAILABLE).message()).contains("backup-schedul is unknown");
        eventually(() -> {
            assertThat(client.resource(pool).require().getStatus().conditions())
                    .anyMatch(it ->
                            it.type().equals(ALL_FIELDS_APPLIED) && it.status().equals("False"));
            assertThat(client.v1()
                            .events()
                            .inNamespace(cluster.namespace())
                            .list()
                            .getItems())
                    .filteredOn(event -> event.getReason().equals(Reasons.UNKNOWN_ANNOTATION))
                    .map(event ->
                            event.getType() + " " + event.getInvolvedObject().getKind())
                    .containsOnly("Warning HostedCluster", "Warning NodePool");
        });

        cluster.annotate("hostplane.io/hibernat", "true");
        eventually(() -> assertThat(client.v1()
                        .events()
                        .inNamespace(cluster.namespace())
                        .list()
                        .getItems())
                .filteredOn(event -> event.getReason().equals(Reasons.UNKNOWN_ANNOTATION)
                        && event.getInvolvedObject().getKind().equals("HostedCluster"))
                .hasSize(2)
                .anyMatch(event -> event.getMessage().contains("hostplane.io/hibernat is unknown")));

        MergePatch.annotate(client, cluster.get(), "hostplane.io/hibernat", null);
        MergePatch.annotate(client, cluster.get(), "hostplane.io/backup-schedul", null);
        cluster.awaitCondition(ALL_FIELDS_APPLIED, "True");
    }

    @Test
    void theManualsWaitDoesNotPassOnThePreviousBackup() throws Exception {
        String answered = StatusAnnotations.answered(Operation.BACKUP).orElseThrow();
        String wait = "--for=jsonpath={.metadata.annotations.status\\.hostplane\\.io/backup-now}=second";
        report(Operation.BACKUP.condition(), "True", Reasons.AS_EXPECTED);
        MergePatch.annotate(client, cluster.controlPlane().require(), answered, "first");
        eventually(
                () -> assertThat(cluster.get().getMetadata().getAnnotations()).containsEntry(answered, "first"));

        cluster.annotate("hostplane.io/backup-now", "second");
        assertThat(kubectl(1, "wait", "hc/c", wait, "--timeout=0")).contains("condition not met");

        report(Operation.BACKUP.condition(), "False", Reasons.IN_PROGRESS);
        MergePatch.annotate(client, cluster.controlPlane().require(), answered, "second");
        kubectl(0, "wait", "hc/c", wait, "--timeout=3m");
        assertThat(cluster.condition(Operation.BACKUP.condition()).holds()).isFalse();
    }

    private String kubectl(int exitCode, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Program.KUBECTL
                        .in(Workspace.programs(UserCache.DEFAULT_VERSION))
                        .toString(),
                "--kubeconfig=" + service.server().kubeconfig(),
                "--cache-dir=" + CACHE,
                "--namespace=" + cluster.namespace()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(exitCode);
        return output;
    }

    /** Beside a control plane that answers. */
    private void report(String type, String status, String reason) {
        long generation = cluster.controlPlane().require().getMetadata().getGeneration();
        Map<String, Object> reported = Map.of(
                "releaseImage",
                IMAGE,
                "kubeConfig",
                new KeyReference("admin", "kubeconfig"),
                "conditions",
                List.of(
                        new Condition(
                                AVAILABLE,
                                "True",
                                Reasons.AS_EXPECTED,
                                "Said of Available.",
                                generation,
                                Instant.EPOCH),
                        new Condition(type, status, reason, "Said of " + type + ".", generation, Instant.EPOCH)));
        cluster.controlPlane()
                .subresource("status")
                .patch(PatchContext.of(PatchType.JSON_MERGE), ClusterObjects.JSON.asJson(Map.of("status", reported)));
    }
}
