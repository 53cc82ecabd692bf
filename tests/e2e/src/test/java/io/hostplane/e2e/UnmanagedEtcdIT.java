package io.hostplane.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.common.apply.Secrets;
import io.hostplane.support.etcd.EtcdClient;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import java.util.List;
import org.junit.jupiter.api.Test;

@SharedHostplane.Together
@Lengthy
class UnmanagedEtcdIT {
    @Test
    void twoClustersShareOneEtcdAndNoDataAndADeletedOneLeavesNone(LocalHostplane hostplane) {
        int port = hostplane.guest(hostplane.demo()).state().ports().get("etcd-client");

        String url = "https://127.0.0.1:" + port;
        ClusterHandle host = hostplane.demo();

        List<String> prefixes = SharedEtcd.keepsTwoClustersApart(host, url, hostplane::create);

        EtcdClient etcd = EtcdClient.of(
                url,
                Secrets.text(host.controlPlaneSecret("etcd-signer").require(), "ca.crt")
                        .orElseThrow(),
                Secrets.credential(host.controlPlaneSecret("etcd-client-tls").require()),
                () -> {});
        assertThat(prefixes).map(etcd::hasKeys).containsExactly(false, true);
    }
}
