package io.hostplane.e2e.cost;

import static java.util.stream.Collectors.partitioningBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Figures;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What no operator can beat: the objects that one has made, each written once by a client that reads and decides nothing. */
final class Floor {
    private record Stored(String collection, String name, ObjectNode object) {}

    private final List<Stored> objects;

    /** Reads the objects that these writes have created, and the clusters. */
    Floor(KubernetesClient client, List<AuditLog.Request> writes) {
        objects = writes.stream()
                .filter(write -> !Arena.isEvent(write)
                        && (write.code() == HttpURLConnection.HTTP_CREATED
                                || write.resource().equals("hostedclusters")))
                .map(write -> write.verb().equals("create") ? write.path() + "/" + write.name() : write.path())
                .distinct()
                .map(path -> read(client, path))
                .toList();
    }

    int size() {
        return objects.size();
    }

    /** Returns the seconds that it took. */
    double writeTo(KubernetesClient client) {
        Map<Boolean, List<Stored>> areNamespaces =
                objects.stream().collect(partitioningBy(stored -> stored.collection.endsWith("/namespaces")));
        return Figures.seconds(() -> Stream.of(true, false)
                .forEach(first -> Arena.inParallel(areNamespaces.get(first), stored -> write(client, stored))));
    }

    private static Stored read(KubernetesClient client, String path) {
        ObjectNode object = (ObjectNode) ApiReader.of(client).get(path);
        object.withObject("/metadata").retain("name", "namespace", "labels", "annotations");
        int slash = path.lastIndexOf('/');
        return new Stored(path.substring(0, slash), path.substring(slash + 1), object);
    }

    private static void write(KubernetesClient client, Stored stored) {
        ObjectNode created = client.getKubernetesSerialization()
                .unmarshal(client.raw(stored.collection, "POST", stored.object.toString()), ObjectNode.class);
        if (stored.collection.endsWith("/hostedclusters")) {
            created.set("status", stored.object.get("status"));
            client.raw(stored.collection + "/" + stored.name + "/status", "PUT", created.toString());
        }
    }
}
