package io.hostplane.hostedcluster.nodepool.machine;

import static io.hostplane.hostedcluster.Installation.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.hostplane.hostedcluster.clusterapi.V1Beta2;
import io.hostplane.hostedcluster.resource.ExternalResource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CapiStatusTest {
    /** The rows are v1beta1, v1beta2, and what v1beta2 shows of an early manager's v1beta1. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            true  | updatedReplicas: 2, availableReplicas: 2, conditions: [{type: Ready, status: 'True'}]
            false | updatedReplicas: 2, availableReplicas: 2, conditions: [{type: Ready, status: 'True'}], v1beta2: {upToDateReplicas: 1}
            true  | upToDateReplicas: 2, availableReplicas: 2, conditions: [{type: Available, status: 'True'}]
            false | upToDateReplicas: 1, availableReplicas: 2, conditions: [{type: Available, status: 'True'}], deprecated: {v1beta1: {updatedReplicas: 2}}
            true  | deprecated: {v1beta1: {updatedReplicas: 2, availableReplicas: 2, conditions: [{type: Ready, status: 'True'}]}}
            false | deprecated: {v1beta1: {updatedReplicas: 1, availableReplicas: 2, conditions: [{type: Ready, status: 'True'}]}}
            """)
    void eachManagersStatusIsRead(boolean rolledOut, String status) {
        ExternalResource group = new V1Beta2.MachineDeployment();
        group.start(new ObjectMetaBuilder().withGeneration(3L).build()).put("replicas", 2);
        group.setStatus(json("{observedGeneration: 3, replicas: 2, %s}".formatted(status)));

        assertThat(CapiStatus.isRolledOut(group)).isEqualTo(rolledOut);
        assertThat(CapiStatus.available(group)).isEqualTo(2);
        assertThat(CapiStatus.summary(group)).isPresent();
    }

    @ParameterizedTest
    @CsvSource({"0,0", "90s,90", "1h30m,5400", "1.5m,90", "1999ms,1", "20m0s,1200", "99999h,359996400"})
    void timesBecomeWholeSeconds(String time, int seconds) {
        assertThat(Amounts.seconds(time)).isEqualTo(seconds);
    }
}
