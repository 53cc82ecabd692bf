package io.hostplane.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.Operation;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.local.installation.Demo;
import io.hostplane.local.installation.Installation;
import io.hostplane.local.process.StartupDeadline;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.WithApiServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@WithApiServer
class DemoTest {
    @Test
    void aHibernatedDemoIsNotWaitedFor(ApiServer server, @TempDir Path directory) {
        String namespace = server.newNamespace();
        HostedCluster example = Examples.cluster(namespace, "demo", "{}");
        ClusterHandle cluster = ClusterHandle.create(server.client(), example);
        cluster.annotate(Operation.HIBERNATE, "true");
        List<String> said = new ArrayList<>();

        Demo.Outcome outcome = new Demo(
                        server.client(), new Installation(directory), new ClientClusterReader(), said::add, "")
                .bringUp(List.of(example), StartupDeadline.blind());

        assertThat(outcome.hibernated()).isTrue();
        assertThat(said).last().asString().contains("hostplane wake " + namespace + "/demo");
        assertThat(Operation.wantsHibernation(cluster.get())).isTrue();
    }
}
