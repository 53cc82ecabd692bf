package io.hostplane.e2e.cost;

import io.hostplane.client.fleet.ClusterSnapshot;
import io.hostplane.local.process.ServiceJvm;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.MeasuredProcess;
import io.hostplane.testing.PackagedService;
import io.hostplane.testing.Registry;
import io.hostplane.testing.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An operator of HostedClusters, known by its command line alone. */
record Contender(String name, List<String> command) {
    /** Ours, and the one whose command line is in {@code hostplane.benchmark.peer}. */
    static List<Contender> all() {
        return Stream.concat(
                        Stream.of(ours()),
                        Stream.ofNullable(System.getProperty("hostplane.benchmark.peer"))
                                .map(line -> new Contender("Peer", List.of("sh", "-c", "exec " + line))))
                .toList();
    }

    static Contender ours() {
        return new Contender(
                "Hostplane",
                Stream.of(
                                PackagedService.command(ClusterSnapshot.CLUSTERS),
                                List.of("--server.port=0"),
                                Registry.shared().properties())
                        .flatMap(List::stream)
                        .toList());
    }

    /** As an administrator, whom the API server does not throttle. Go reads the registry's CA from the second variable. */
    MeasuredProcess start(ApiServer server) {
        Map<String, String> variables = new HashMap<>(ServiceJvm.VARIABLES);
        variables.put("KUBECONFIG", server.kubeconfig().toString());
        variables.put("SSL_CERT_FILE", Registry.shared().authorityFile().toString());
        return new MeasuredProcess(
                command, variables, Workspace.checkout().resolve("tests/e2e/target/benchmark-" + name + ".log"));
    }
}
