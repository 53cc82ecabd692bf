package io.hostplane.client.plan;

import io.hostplane.client.connection.Management;
import io.hostplane.client.connection.ServiceConnection;
import io.hostplane.client.fleet.ClusterSnapshot;
import io.hostplane.client.fleet.Unstructured;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Makes every running service reconcile a cluster now. */
public record ReconcileRequest(Management.Name name) {
    /** Tells the consumer of each reconcile that a service has queued. */
    public void run(Management management, Consumer<String> queued) {
        Unstructured cluster = management.cluster(name);
        UnaryOperator<String> instance = ClusterSnapshot.instances(management, cluster);
        // The default shard is asked too, because it runs the controllers that are not sharded.
        List<String> instances = ClusterSnapshot.SERVICES.stream()
                .flatMap(service -> Stream.of(instance.apply(service), service))
                .distinct()
                .toList();
        for (String service : instances) {
            Optional<ServiceConnection> found = service.equals(instance.apply(ClusterSnapshot.CLUSTERS))
                    ? Optional.of(ServiceConnection.require(management, service))
                    : ServiceConnection.find(management, service);
            found.ifPresent(connection -> {
                try (connection) {
                    connection
                            .post("/reconcile/" + cluster.key(), Management.JSON.createObjectNode())
                            .path("queued")
                            .forEach(reconcile -> queued.accept(reconcile.asText()));
                }
            });
        }
    }
}
