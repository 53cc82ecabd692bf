package io.hostplane.hostedcluster.platform.aws.endpoint;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.hostedcluster.platform.GivenPool;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SubnetLimitsTest {
    @Test
    void theSubnetsOfACluster() {
        assertThatCode(() -> check(10)).doesNotThrowAnyException();
        assertThatThrownBy(() -> check(11)).hasMessageContaining("are in 11 subnets, and spec.subnetIDs takes 10");
    }

    /** With two pools in each. */
    private static void check(int subnets) {
        HostedCluster cluster = new GivenPool().input().cluster();
        List<NodePool> pools = IntStream.range(0, 2 * subnets)
                .mapToObj(pool -> new GivenPool()
                        .spec("platform: {type: AWS, aws: {instanceType: m5.xlarge, subnet: {id: subnet-%d}}}"
                                .formatted(pool / 2))
                        .input()
                        .pool())
                .toList();
        EndpointAccess.requireFewEnough(cluster, EndpointAccess.subnets(cluster, pools));
    }
}
