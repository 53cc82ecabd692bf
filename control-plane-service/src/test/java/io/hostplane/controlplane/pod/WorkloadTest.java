package io.hostplane.controlplane.pod;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadTest {
    private static final KubernetesSerialization YAML = new KubernetesSerialization();

    /** Each member is old or new, and up or down; or gone. */
    private static Workload etcd(String members, int observedGeneration) {
        List<Pod> pods = new ArrayList<>();
        String[] states = members.split(" ", -1);
        for (int i = 0; i < states.length; i++) {
            pods.add(YAML.unmarshal(
                    """
                    metadata:
                      name: etcd-%d
                      labels: {hypershift.openshift.io/control-plane-component: etcd, controller-revision-hash: %s}
                      deletionTimestamp: %s
                    status: {phase: Running, conditions: [{type: Ready, status: "%s"}]}
                    """.formatted(
                                    i,
                                    states[i].substring(0, 3),
                                    states[i].equals("gone") ? "2030-01-01T00:00:00Z" : null,
                                    states[i].endsWith("-down") ? "False" : "True"),
                    Pod.class));
        }
        return Workload.of(YAML.unmarshal("""
                metadata: {name: etcd, generation: 2}
                spec: {replicas: %d}
                status: {observedGeneration: %d, updateRevision: new}
                """.formatted(states.length, observedGeneration), StatefulSet.class), pods);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            old old old,           etcd-0, true,  false
            gone old old,          ,       true,  false
            new-down old old,      ,       true,  false
            new old old,           etcd-1, true,  false
            old old old-down,      etcd-2, true,  false
            new-down new-down old, ,       false, false
            new new new,           ,       true,  true
            old,                   etcd-0, true,  false
            """)
    void etcdIsRestartedWithoutCostingItsQuorum(String members, String next, boolean serving, boolean settled) {
        Workload etcd = etcd(members, 2);

        assertThat(etcd.nextToRestart().map(pod -> pod.getMetadata().getName())).isEqualTo(Optional.ofNullable(next));
        assertThat(etcd.isServing()).isEqualTo(serving);
        assertThat(etcd.isSettled()).isEqualTo(settled);
    }

    @Test
    void aStatusOfAnEarlierTemplateCountsForNothing() {
        assertThat(etcd("new new new", 1).isSettled()).isFalse();
        assertThat(etcd("old old old", 1).nextToRestart()).isEmpty();
    }
}
