package io.hostplane.controlplane.pod;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.Metadata;
import io.hostplane.common.status.Problem;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The lab shows these with a real kubelet. Here are the cases that depend on time, or that the lab cannot cause. */
class DiagnosisTest {
    private static final KubernetesSerialization YAML = new KubernetesSerialization();
    private static final String START = "2030-01-01T00:00:00Z";

    private static Optional<Problem> diagnose(String podStatus, String event, int seconds) {
        String metadata = "metadata: {namespace: ns, name: etcd-0, uid: u, creationTimestamp: '" + START + "'}\n";
        List<Event> events = Stream.ofNullable(event)
                .map(it -> YAML.unmarshal(
                        metadata + "involvedObject: {uid: u}\ntype: Warning\nmessage: m\nreason: " + it, Event.class))
                .toList();
        Workload workload = new Workload(
                YAML.unmarshal(metadata + "spec: {replicas: 1}", StatefulSet.class),
                List.of(YAML.unmarshal(metadata + "spec: {nodeName: n1}\nstatus: " + podStatus, Pod.class)),
                List.of());
        return new Diagnosis(Instant.parse(START).plusSeconds(seconds), () -> events).of(workload, List.of());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: no node}]}           |             | 9   |
            {conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: no node}]}           |             | 10  | Unschedulable
            {conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: unbound immediate}]} |             | 60  |
            {containerStatuses: [{ready: false, restartCount: 0, state: {waiting: {reason: ContainerCreating}}}]}    | FailedMount | 9   |
            {containerStatuses: [{ready: false, restartCount: 0, state: {waiting: {reason: ContainerCreating}}}]}    | FailedMount | 10  | FailedMount
            {containerStatuses: [{ready: false, restartCount: 0, state: {waiting: {reason: InvalidImageName}}}]}     |             | 0   | InvalidImageName
            {containerStatuses: [{ready: false, restartCount: 0, state: {waiting: {reason: "rpc error: 2"}}}]}       |             | 0   | ComponentFailing
            {containerStatuses: [{ready: false, restartCount: 0, state: {running: {}}}]}                             | Unhealthy   | 60  |
            {containerStatuses: [{ready: false, restartCount: 0, state: {running: {}}}]}                             | Unhealthy   | 120 | Unhealthy
            {containerStatuses: [{ready: false, restartCount: 0, state: {running: {}}}]}                             |             | 120 | ComponentFailing
            {containerStatuses: [{ready: false, restartCount: 1, lastState: {terminated: {exitCode: 1}}}]}           |             | 0   |
            {containerStatuses: [{ready: false, restartCount: 2, lastState: {terminated: {exitCode: 1}}}]}           |             | 0   | CrashLoopBackOff
            {conditions: [{type: ContainersReady, status: "True"}, {type: Ready, status: "False"}]}                  |             | 0   | NodeNotReady
            {conditions: [{type: ContainersReady, status: "True"}, {type: Ready, status: "False", reason: Gates}]}   |             | 0   |
            """)
    void aFaultIsReportedAndANormalWaitIsNot(String podStatus, String event, int seconds, String reason) {
        assertThat(diagnose(podStatus, event, seconds).map(Problem::reason)).isEqualTo(Optional.ofNullable(reason));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | deletionTimestamp: '2030-01-01T00:00:00Z'                  | Running | Terminating: Its node, n1, has not confirmed its end. If that machine is off for good, delete its Node.
            0 | deletionTimestamp: '2030-01-01T00:00:00Z'                  | Running | Terminating: Its node, n1, has not confirmed its end. If that machine is off for good, delete its Node.
            1 | deletionTimestamp: '2030-01-01T00:00:00Z', finalizers: [f] | Running | Terminating: It waits for the finalizers [f].
            1 | uid: u                                                     | Failed  | Evicted: low on memory
            0 | uid: u                                                     | Failed  |
            """)
    void aPodThatHoldsUpItsSuccessorOrAStopIsNamed(int replicas, String metadata, String phase, String message) {
        Pod pod = YAML.unmarshal(
                "metadata: {name: etcd-0, labels: {%s: etcd}, %s}\nspec: {nodeName: n1}\nstatus: {phase: %s, reason: Evicted, message: low on memory}"
                        .formatted(Metadata.COMPONENT_LABEL, metadata, phase),
                Pod.class);
        StatefulSet set = YAML.unmarshal(
                "metadata: {name: etcd, creationTimestamp: '%s'}\nspec: {replicas: %d}".formatted(START, replicas),
                StatefulSet.class);

        assertThat(new Diagnosis(Instant.parse(START).plus(Diagnosis.GRACE), List::of)
                        .of(Workload.of(set, List.of(pod)), List.of())
                        .map(Problem::message))
                .isEqualTo(Optional.ofNullable(message).map(it -> "Pod etcd-0: " + it));
    }

    @Test
    void anErrorOfSeveralLinesIsNamedByItsFirst() {
        String status = """
                {containerStatuses: [{name: c, ready: false, restartCount: 2, lastState: {terminated: {exitCode: 1,
                  message: "E1 run.go:72] \\"command failed\\" err=<\\n\\tcompilation failed\\n\\t | a +\\n >\\n"}}}]}
                """;

        assertThat(diagnose(status, null, 0).orElseThrow()).hasMessageEndingWith("): compilation failed");
    }

    @Test
    void aFailedPullAndItsBackOffReadTheSame() {
        String status = "{containerStatuses: [{image: 'x:1', state: {waiting: {reason: %s, message: '%s'}}}]}";

        assertThat(Stream.of(
                                status.formatted("ErrImagePull", "not found"),
                                status.formatted(
                                        "ImagePullBackOff", "Back-off pulling image \"x:1\": ErrImagePull: not found"))
                        .map(pod -> diagnose(pod, null, 0).orElseThrow().message()))
                .containsOnly("Pod ns/etcd-0: ErrImagePull: Cannot pull x:1: not found");
    }
}
