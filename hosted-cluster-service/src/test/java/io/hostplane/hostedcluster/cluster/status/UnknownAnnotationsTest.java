package io.hostplane.hostedcluster.cluster.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.status.Problem;
import io.hostplane.testing.Examples;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnknownAnnotationsTest {
    private final HostedCluster cluster = Examples.cluster("a", "b", "{}");

    @ParameterizedTest
    @CsvSource(textBlock = """
            hostplane.io/hibernat,                hostplane.io/hibernate.
            hostplane.io/hibernation,             hostplane.io/hibernate.
            hostplane.io/backupSchedule,          hostplane.io/backup-schedule.
            hostplane.io/Protect,                 hostplane.io/protect.
            hostplan.io/protect,                  hostplane.io/protect.
            hostplane.com/protect,                hostplane.io/protect.
            hostplane.io/cleanup-cloud-resources, hypershift.openshift.io/cleanup-cloud-resources.
            hostplane.io/shard,                   Make it a label
            """)
    void whatWasMeantIsNamed(String annotation, String advice) {
        cluster.getMetadata().setAnnotations(Map.of(annotation, "true"));

        assertThat(UnknownAnnotations.of(cluster).orElseThrow().message())
                .containsSubsequence("The annotation " + annotation, advice);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hostplane.io/protect",
                "hostplane.io/managed-annotations",
                "status.hostplane.io/backup-now",
                "example.com/protect",
                "size"
            })
    void oursAndOthersAreLeftAlone(String annotation) {
        cluster.getMetadata().setAnnotations(Map.of(annotation, "true"));

        assertThat(UnknownAnnotations.of(cluster)).isEmpty();
    }

    @Test
    void aSettingInTheWrongPlaceIsNamedWithTheRightOne() {
        NodePool pool = Examples.pool("a", "p", "b");
        pool.getMetadata().setAnnotations(Map.of("hostplane.io/hibernate", "true"));
        cluster.getMetadata().setLabels(Map.of("hostplane.io/protect", "true", "hostplane.io/shard", "east"));

        assertThat(UnknownAnnotations.of(pool).map(Problem::message))
                .contains(
                        "The annotation hostplane.io/hibernate has no effect on a NodePool. Put it on the HostedCluster.");
        assertThat(UnknownAnnotations.of(cluster).map(Problem::message))
                .contains("The label hostplane.io/protect has no effect. Make it an annotation of the HostedCluster.");
    }
}
