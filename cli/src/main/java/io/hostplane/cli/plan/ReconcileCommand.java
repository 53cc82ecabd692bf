package io.hostplane.cli.plan;

import io.hostplane.api.fleet.Evidence;
import io.hostplane.cli.client.Connection;
import io.hostplane.cli.client.Management;
import io.hostplane.cli.client.ServiceLink;
import java.util.Optional;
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
            String cluster = management.cluster(management.name(name)).key();
            for (String service : Evidence.SERVICES) {
                Optional<ServiceLink> found = service.equals(Evidence.CLUSTERS)
                        ? Optional.of(ServiceLink.require(management, service))
                        : ServiceLink.find(management, service);
                found.ifPresent(link -> {
                    try (link) {
                        link.post("/reconcile/" + cluster, Management.JSON.createObjectNode())
                                .path("queued")
                                .forEach(pass -> System.out.println("Queued " + pass.asText()));
                    }
                });
            }
        }
    }
}
