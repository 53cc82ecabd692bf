package io.hostplane.hostedcluster.flavour.openshift.etcd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.common.status.Verdict;
import io.hostplane.support.etcd.EtcdClient;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.util.unit.DataSize;

/** Each state in which a crash or a fault can leave a replacement of etcd-1. */
class RepairTest {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final Instant NOW = Instant.parse("2030-01-01T12:00:00Z");
    private static final EtcdProperties PROPERTIES = new EtcdProperties(
            Duration.ofMinutes(1),
            Duration.ofMinutes(2),
            Duration.ofMinutes(15),
            Duration.ofHours(1),
            DataSize.ofMegabytes(100));

    /** Without a word to the contrary, etcd-1 is listed, has long been crashing on its old claim, and the others serve. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                                                 | active  | begin 1
            unlisted starting                    | active  | begin 1
            ended-long-ago                       | active  | begin 1
            serving                              | idle    |
            starting                             | idle    |
            briefly                              | idle    |
            out-of-memory                        | idle    |
            no-image                             | idle    |
            no-pod                               | idle    |
            other-unreachable                    | unknown |
            other-crashing                       | person  |
            stranger                             | person  |
            rolling                              | person  |
            restoring                            | person  |
            no-reset                             | person  |
            no-claim                             | person  |
            ended-lately                         | person  |
            open                                 | active  | delete data-etcd-1
            open unlisted                        | active  | add
            open serving                         | idle    | call off
            open serving second                  | idle    | end
            open rolling                         | person  |
            open other-unreachable               | active  |
            open other-crashing                  | person  |
            open claim-going                     | active  | delete etcd-1
            open claim-going serving             | active  | delete etcd-1
            open claim-going other-unreachable   | active  |
            open claim-going no-pod              | active  |
            open claim-going unscheduled         | active  |
            open no-claim unscheduled            | active  | delete etcd-1
            open new-claim starting              | active  |
            open new-claim starting unlisted     | active  | add
            open new-claim starting late         | person  |
            open new-claim serving stranger      | active  |
            open new-claim serving late          | idle    | end
            open new-claim                       | active  | begin 2
            open new-claim second                | person  |
            """)
    void theNextStepFollowsFromWhatExists(String facts, String condition, String step) {
        List<String> given = facts == null ? List.of() : List.of(facts.split(" ", -1));

        Repair.Decision decision = new Repair(clusterState(given), stored(given), PROPERTIES, NOW).decide();

        assertThat(describe(decision.verdict())).isEqualTo(condition);
        assertThat(decision.step().map(RepairTest::describe)).isEqualTo(Optional.ofNullable(step));
    }

    @Test
    void aRecordOfALaterFormatOrWithDamageIsRefused() {
        Replacement open = stored(List.of("open")).orElseThrow();
        ConfigMap stored = open.toConfigMap("cp");
        assertThat(Replacement.read(stored)).isEqualTo(open);

        stored.getData().put("began", "soon");
        assertThatThrownBy(() -> Replacement.read(stored)).hasMessageContaining("Delete it");
        stored.getData().put("formatVersion", "2");
        assertThatThrownBy(() -> Replacement.read(stored)).hasMessageContaining("has format 2");
    }

    private static Optional<Replacement> stored(List<String> given) {
        Instant began = NOW.minus(Duration.ofMinutes(given.contains("late") ? 15 : 5));
        Replacement open = new Replacement("etcd-1", "old", given.contains("second") ? 2 : 1, began, Optional.empty());
        if (given.contains("ended-lately") || given.contains("ended-long-ago")) {
            return Optional.of(open.endedAt(NOW.minus(Duration.ofMinutes(given.contains("ended-lately") ? 59 : 60))));
        }
        return Optional.of(open).filter(unused -> given.contains("open"));
    }

    private static EtcdClusterState clusterState(List<String> given) {
        StatefulSet set = read(
                StatefulSet.class,
                """
                metadata: {namespace: cp, name: etcd}
                spec:
                  replicas: 3
                  template:
                    spec:
                      initContainers: [{name: %s}, {name: %s}]
                      containers: [{name: etcd, env: [{name: ETCD_INITIAL_CLUSTER, value: 'etcd-0=etcd-0,etcd-1=etcd-1,etcd-2=etcd-2'}]}]
                status: {currentRevision: a, updateRevision: %s}
                """,
                given.contains("no-reset") ? "other" : "reset-member",
                given.contains("restoring") ? "etcd-init" : "ensure-dns",
                given.contains("rolling") ? "b" : "a");
        PersistentVolumeClaim claim = read(
                PersistentVolumeClaim.class,
                "metadata: {name: data-etcd-1, uid: %s, deletionTimestamp: %s}",
                given.contains("new-claim") ? "new" : "old",
                given.contains("claim-going") ? "'" + NOW + "'" : "null");
        boolean otherCrashes = given.contains("other-crashing");
        List<EtcdClusterState.MemberState> memberStates = List.of(
                new EtcdClusterState.MemberState("etcd-0", Optional.empty(), Optional.empty(), status("etcd-0", true)),
                new EtcdClusterState.MemberState(
                        "etcd-1",
                        Optional.of(pod(given)).filter(unused -> !given.contains("no-pod")),
                        Optional.of(claim).filter(unused -> !given.contains("no-claim")),
                        status("etcd-1", given.contains("serving"))),
                new EtcdClusterState.MemberState(
                        "etcd-2",
                        Optional.of(pod(List.of())).filter(unused -> otherCrashes),
                        Optional.empty(),
                        status("etcd-2", !otherCrashes && !given.contains("other-unreachable"))));
        return new EtcdClusterState(
                new EtcdSet(set),
                memberStates,
                Stream.of("etcd-0", "etcd-1", "etcd-2", "stranger")
                        .filter(name -> !name.equals("etcd-1") || !given.contains("unlisted"))
                        .filter(name -> !name.equals("stranger") || given.contains("stranger"))
                        .map(name -> new EtcdClient.Member(name, name, List.of(name)))
                        .toList());
    }

    private static MemberPod pod(List<String> given) {
        String waiting = given.contains("no-image") ? "ImagePullBackOff" : "CrashLoopBackOff";
        return new MemberPod(read(
                Pod.class,
                """
                metadata: {name: etcd-1}
                spec: {nodeName: %s}
                status:
                  conditions: [{type: Ready, status: 'False', lastTransitionTime: '%s'}]
                  containerStatuses: [{name: etcd, restartCount: %d, state: {%s}, lastState: {terminated: {reason: %s}}}]
                """,
                given.contains("unscheduled") ? "null" : "node",
                NOW.minusSeconds(given.contains("briefly") ? 119 : 120),
                given.contains("unscheduled") ? 0 : 3,
                given.contains("starting") ? "running: {}" : "waiting: {reason: " + waiting + "}",
                given.contains("out-of-memory") ? "OOMKilled" : "Error"));
    }

    private static Optional<EtcdClient.Status> status(String member, boolean serves) {
        return Optional.of(new EtcdClient.Status(member, "etcd-0", 1, 1, 1)).filter(unused -> serves);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static <T> T read(Class<T> kind, String template, Object... values) {
        return JSON.unmarshal("---\n" + template.formatted(values), kind);
    }

    private static String describe(Verdict verdict) {
        return switch (verdict.status()) {
            case "True" -> "active";
            case "False" -> verdict.reason().equals(RecoveryCondition.FAILED) ? "person" : "idle";
            default -> "unknown";
        };
    }

    private static String describe(ReplacementStep step) {
        if (step instanceof ReplacementStep.Store store) {
            return store.replacement().isOpen() ? "begin " + store.replacement().attempt() : "end";
        }
        if (step instanceof ReplacementStep.Delete delete) {
            return "delete " + delete.object().getMetadata().getName();
        }
        return step instanceof ReplacementStep.AddMember ? "add" : "call off";
    }
}
