package io.hostplane.hostedcluster.flavour.openshift.etcd;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.hostedcluster.Installation;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.support.etcd.EtcdClient;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One etcd goes through its troubles in turn. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Lengthy
class EtcdRecoveryTest {
    private static final Duration SEVERAL_CHECKS = Duration.ofSeconds(1);
    private static final Path PORTS = Workspace.temporaryDirectory();
    private static final int METRICS_PORT = Workspace.ports().claimAny(PORTS);

    @RegisterExtension
    static final Installation installation = new Installation(
            "--hostplane.openshift.etcd-recovery=true",
            "--metrics-addr=127.0.0.1:" + METRICS_PORT,
            "--hostplane.openshift-etcd.interval=250ms",
            "--hostplane.openshift-etcd.defragment-above=1MB");

    private static ClusterHandle cluster;
    private static PayloadEtcd etcd;

    @BeforeAll
    static void startEtcd() throws IOException {
        cluster = installation
                .service()
                .createOpenShift(
                        installation.service().newNamespace(), "c", "controllerAvailabilityPolicy: HighlyAvailable");
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        etcd = new PayloadEtcd(installation, cluster.controlPlaneNamespace());
        etcd.start();
        await("False", Reasons.AS_EXPECTED, "Every member");
        put("/kept/a", 10);
    }

    @AfterAll
    static void stopEtcd() {
        PrivateFiles.delete(PORTS);
        if (etcd != null) {
            etcd.close();
        }
    }

    @Test
    @Order(1)
    void thisServiceAloneIsLetThroughToTheClientPort() {
        NetworkPolicy policy = installation
                .client()
                .resources(NetworkPolicy.class)
                .inNamespace(cluster.controlPlaneNamespace())
                .withName("etcd-recovery")
                .require();

        assertThat(installation.read(policy).at("/spec/ingress")).isEqualTo(Installation.json("""
                - ports: [{port: client, protocol: TCP}]
                  from:
                    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: default}}
                      podSelector:
                        matchLabels: {app.kubernetes.io/name: hosted-cluster-service, app.kubernetes.io/part-of: hostplane}
                """));
    }

    @Test
    @Order(2)
    void aFullEtcdNeedsAPersonUntilItsSpaceCanBeGivenBack() {
        put("/later/a", 1 << 20);
        put("/later/b", 1 << 20);
        // An early alarm, of pages that were only unused, is cleared, and then more fits in.
        eventually(() -> {
            assertThatThrownBy(() ->
                            Stream.generate(UUID::randomUUID).limit(100).forEach(key -> put("/bulk/" + key, 256 << 10)))
                    .hasMessageContaining("database space exceeded");
            assertThat(cluster.condition(RecoveryCondition.TYPE).reason()).isEqualTo(RecoveryCondition.FAILED);
        });
        await("False", RecoveryCondition.FAILED, "quota of 8 MiB");

        etcd.client("etcd-0").deleteAll("/bulk/");
        await("False", Reasons.AS_EXPECTED, "Every member");
        eventually(() -> put("/kept/b", 10));
        assertThat(etcd.client("etcd-0").spaceAlarms()).isEmpty();
    }

    @Test
    @Order(3)
    void everyMemberIsDefragmentedWithoutAnAlarm() {
        EtcdClient any = etcd.client("etcd-0");
        any.deleteAll("/later/");
        any.compact(any.revision());

        eventually(() -> {
            // etcd counts freed pages at its next writes.
            put("/kept/b", 10);
            assertThat(PayloadEtcd.MEMBERS)
                    .allSatisfy(member ->
                            assertThat(etcd.client(member).status().bytes()).isLessThan(1 << 20));
        });
    }

    @Test
    @Order(4)
    void aMemberThatLostItsDataIsReplacedAfterAPauseAndAcrossARestart() {
        String lost = etcd.listedId("etcd-1", "etcd-0").orElseThrow();
        cluster.patchSpec("{\"pausedUntil\": \"true\"}");
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_ACTIVE, "False");
        etcd.loseData("etcd-1");
        // As after a repair by hand that was given up, so the init container would not find it.
        eventually(() -> etcd.client("etcd-0").removeMember(lost));
        throughout(SEVERAL_CHECKS, () -> assertUntouched("etcd-1"));

        cluster.patchSpec("{\"pausedUntil\": null}");
        await("True", Reasons.AS_EXPECTED, "etcd-1");
        eventually(() ->
                assertThat(etcd.pod("etcd-1").require().isMarkedForDeletion()).isTrue());
        assertThat(etcd.claim("etcd-1").require().isMarkedForDeletion()).isTrue();

        // The pod comes back before the claim has gone.
        installation.service().whileStopped(() -> {
            etcd.pod("etcd-1").withGracePeriod(0).delete();
            etcd.createPod("etcd-1", "");
            installation.patch(etcd.claim("etcd-1").require(), "metadata: {finalizers: null}");
        });
        eventually(() -> assertThat(etcd.pod("etcd-1").get()).isNull());
        etcd.createClaim("etcd-1");
        etcd.createPod("etcd-1", "node");
        etcd.join("etcd-1", "etcd-0");

        await("False", Reasons.AS_EXPECTED, "Every member");
        assertUntouched("etcd-1");
        EtcdClient replaced = etcd.client("etcd-1");
        assertThat(replaced.members())
                .noneMatch(member -> member.id().equals(lost))
                .map(EtcdClient.Member::name)
                .containsExactlyInAnyOrderElementsOf(PayloadEtcd.MEMBERS);
        List<String> keys = new ArrayList<>();
        replaced.scan("/kept/", replaced.revision(), entry -> keys.add(new String(entry.key(), UTF_8)));
        assertThat(keys).containsExactly("/kept/a", "/kept/b");
    }

    @Test
    @Order(5)
    void aSecondLossSoonAfterIsLeftToAPerson() throws IOException, InterruptedException {
        assertThat(scrape()).noneMatch(EtcdRecoveryTest::asksForAPerson);

        etcd.loseData("etcd-2");

        await("False", RecoveryCondition.FAILED, "etcd-1 was replaced shortly before");
        eventually(() -> assertThat(scrape()).anyMatch(EtcdRecoveryTest::asksForAPerson));
        assertUntouched("etcd-2");
    }

    private static void await(String status, String reason, String words) {
        eventually(() -> {
            Condition condition = cluster.condition(RecoveryCondition.TYPE);
            assertThat(condition.message()).contains(words);
            assertThat(List.of(condition.status(), condition.reason())).containsExactly(status, reason);
        });
    }

    private static void assertUntouched(String member) {
        assertThat(List.<HasMetadata>of(
                        etcd.pod(member).require(), etcd.claim(member).require()))
                .noneMatch(HasMetadata::isMarkedForDeletion);
    }

    private static void put(String key, int bytes) {
        etcd.client("etcd-0").put(List.of(new EtcdClient.Entry(key.getBytes(UTF_8), new byte[bytes], false)), "0");
    }

    private static boolean asksForAPerson(String line) {
        return line.matches("hypershift_etcd_manual_intervention_required\\{.*} 1.0");
    }

    private static List<String> scrape() throws IOException, InterruptedException {
        return HttpClient.newBuilder()
                .proxy(HttpClient.Builder.NO_PROXY)
                .build()
                .send(
                        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + METRICS_PORT + "/metrics"))
                                .build(),
                        HttpResponse.BodyHandlers.ofLines())
                .body()
                .toList();
    }
}
