package io.hostplane.hostedcluster.cluster.status;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedClusterStatus;
import io.hostplane.api.v1beta1.VersionStatus;
import io.hostplane.api.v1beta1.VersionStatus.State;
import io.hostplane.api.v1beta1.VersionStatus.Update;
import io.hostplane.testing.Examples;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VersionHistoryTest {
    private VersionStatus status;
    private Instant now = Instant.EPOCH;

    /** One reconciliation, a minute after the last. */
    private void reconcile(String wanted, String rolledOut) {
        HostedCluster cluster = Examples.cluster("ns", "c", "release: {image: 'kube-apiserver:%s'}".formatted(wanted));
        cluster.getMetadata().setGeneration(1L);
        cluster.setStatus(new HostedClusterStatus(null, null, null, status, null));
        now = now.plusSeconds(60);
        status = VersionHistory.next(
                cluster,
                new VersionStatus.Target("kube-apiserver:" + wanted, wanted.substring(1)),
                Optional.ofNullable(rolledOut).map("kube-apiserver:"::concat),
                now);
    }

    @Test
    void aTargetChangedDuringARolloutIsRecordedAtOnceAndTheSupersededOneStaysPartial() {
        reconcile("v1.33.0", null);
        reconcile("v1.33.0", "v1.33.0");
        reconcile("v1.34.0", "v1.33.0");
        reconcile("v1.34.1", "v1.33.0");
        assertThat(status.desired().version()).isEqualTo("1.34.1");
        assertThat(status.history().get(0))
                .extracting(Update::state, Update::completionTime)
                .containsExactly(State.PARTIAL, null);

        reconcile("v1.34.1", "v1.34.1");
        reconcile("v1.34.1", "v1.34.1");

        assertThat(status.history())
                .extracting(
                        Update::version,
                        Update::state,
                        update -> update.completionTime().getEpochSecond())
                .containsExactly(
                        tuple("1.34.1", State.COMPLETED, 300L),
                        tuple("1.34.0", State.PARTIAL, 240L),
                        tuple("1.33.0", State.COMPLETED, 120L));
    }

    @Test
    void keepsTheNewestEntries() {
        IntStream.rangeClosed(0, VersionHistory.MAX_LENGTH).forEach(patch -> reconcile("v1.34." + patch, null));

        assertThat(status.history())
                .hasSize(VersionHistory.MAX_LENGTH)
                .last()
                .extracting(Update::version)
                .isEqualTo("1.34.1");
    }
}
