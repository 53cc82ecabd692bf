package io.hostplane.cli.plan;

import io.hostplane.cli.client.Connection;
import io.hostplane.cli.client.Management;
import io.hostplane.cli.client.ServiceLink;
import io.hostplane.client.fleet.ClusterSnapshot;
import io.hostplane.client.fleet.Unstructured;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code hostplane reconcile}. */
@Command(name = "reconcile", description = "Has every service look at a cluster now.")
public final class ReconcileCommand implements Runnable {
    @Parameters(paramLabel = "NAME", description = "The cluster, as NAME or NAMESPACE/NAME.")
    private String name = "";

    @Mixin
    private Connection connection = new Connection();

    @Override
    public void run() {
        try (Management management = connection.open()) {
            Unstructured cluster = management.cluster(management.name(name));
            UnaryOperator<String> instance = ClusterSnapshot.instances(management, cluster);
            // The default shard has the controllers that are not split.
            List<String> instances = ClusterSnapshot.SERVICES.stream()
                    .flatMap(service -> Stream.of(instance.apply(service), service))
                    .distinct()
                    .toList();
            for (String service : instances) {
                Optional<ServiceLink> found = service.equals(instance.apply(ClusterSnapshot.CLUSTERS))
                        ? Optional.of(ServiceLink.require(management, service))
                        : ServiceLink.find(management, service);
                found.ifPresent(link -> {
                    try (link) {
                        link.post("/reconcile/" + cluster.key(), Management.JSON.createObjectNode())
                                .path("queued")
                                .forEach(pass -> System.out.println("Queued " + pass.asText()));
                    }
                });
            }
        }
    }
}
