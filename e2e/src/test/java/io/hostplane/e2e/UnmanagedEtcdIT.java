package io.hostplane.e2e;

import io.hostplane.testing.Lengthy;
import org.junit.jupiter.api.Test;

@SharedHostplane.Together
@Lengthy
class UnmanagedEtcdIT {
    @Test
    void twoClustersShareOneEtcdAndNoData(LocalHostplane hostplane) {
        int port = hostplane.guest(hostplane.demo()).state().ports().get("etcd-client");

        SharedEtcd.keepsTwoClustersApart(hostplane.demo(), "https://127.0.0.1:" + port, hostplane::create);
    }
}
