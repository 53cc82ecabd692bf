package io.hostplane.hostedcluster.cluster.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.api.Operation;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.testing.Examples;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KubernetesSupportTest {
    private static final KubernetesVersion OLD = new KubernetesVersion(1, 29, 15);

    private final HostedCluster cluster = Examples.cluster("ns", "c", "{}");

    @Test
    void aVersionBelowTheTableIsRefusedToANewClusterAlone() {
        assertThatThrownBy(() -> KubernetesSupport.require(cluster, OLD, () -> false))
                .isInstanceOf(Problem.class)
                .hasMessageContainingAll("spec.release.image is v1.29.15", "1.30 or later");
        assertThatCode(() -> {
                    KubernetesSupport.require(cluster, new KubernetesVersion(1, 30, 0), () -> false);
                    KubernetesSupport.require(cluster, OLD, () -> true);
                    cluster.getMetadata()
                            .setAnnotations(
                                    Map.of(Operation.RESTORE.annotation().orElseThrow(), Operation.LATEST));
                    KubernetesSupport.require(cluster, OLD, () -> false);
                })
                .doesNotThrowAnyException();
    }

    @ParameterizedTest
    @CsvSource({
        "0.35.0, UntestedVersion",
        "1.29.15, UntestedVersion",
        "1.30.0, AsExpected",
        "1.37.99, AsExpected",
        "1.38.0, UntestedVersion",
        "2.34.0, UntestedVersion"
    })
    void aVersionOutsideTheTableRunsAndIsCalledUntested(String version, String reason) {
        Verdict validity =
                ReleaseValidity.of(new ReleaseChoice.Accepted("kube-apiserver:v" + version, version, Optional.empty()));

        assertThat(validity.status()).isEqualTo("True");
        assertThat(validity.reason()).isEqualTo(reason);
    }
}
