package io.hostplane.client.plan;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.plan.PlanResult;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.value.Flavour;
import io.hostplane.client.ClientException;
import io.hostplane.client.connection.Management;
import io.hostplane.client.connection.ServiceConnection;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.ClusterSnapshot;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.text.DocumentReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Asks the API server and the services what applying these manifests would change, restart and replace. It writes nothing. */
public record ManifestPlan(List<ManifestFile> manifests) {
    private static final Map<String, Class<? extends HasMetadata>> KINDS = Map.of(
            "HostedCluster",
            HostedCluster.class,
            "NodePool",
            NodePool.class,
            "Secret",
            Secret.class,
            "ConfigMap",
            ConfigMap.class);

    public PlanResult run(Management management) {
        PlanResult result = PlanResult.NOTHING;
        Map<String, List<JsonNode>> byCluster = new LinkedHashMap<>();
        List<Unstructured> referenced = new ArrayList<>();
        for (ManifestFile manifest : manifests) {
            Class<? extends HasMetadata> kind = KINDS.get(manifest.kind());
            if (kind == null) {
                result = manifest.kind().equals("Namespace")
                        ? result
                        : result.and(PlanResult.noting(
                                "%s: a %s is not planned.".formatted(manifest.place(), manifest.kind())));
                continue;
            }
            ApplyDryRun run = ApplyDryRun.of(management, manifest, kind);
            Unstructured after = new Unstructured(run.after());
            result = run.change().map(PlanResult::of).map(result::and).orElse(result);
            if (kind == HostedCluster.class || kind == NodePool.class) {
                byCluster
                        .computeIfAbsent(
                                kind == NodePool.class ? after.clusterOfPool() : after.key(),
                                unused -> new ArrayList<>())
                        .add(run.after());
            } else if (run.change().isPresent()) {
                referenced.add(after);
            }
        }
        referenced.forEach(object -> usersOf(management, object)
                .forEach(cluster -> byCluster.putIfAbsent(cluster.key(), List.of(cluster.json()))));
        for (Map.Entry<String, List<JsonNode>> cluster : byCluster.entrySet()) {
            List<JsonNode> own = referenced.stream()
                    .filter(object -> cluster.getKey().startsWith(object.namespace() + "/"))
                    .map(Unstructured::json)
                    .toList();
            result = result.and(ofCluster(
                    management, cluster.getValue(), own, byCluster.size() > 1 ? cluster.getKey() + ": " : ""));
        }
        return result;
    }

    /** Returns the existing clusters that may refer to the object, directly or through a node pool. */
    private static Stream<Unstructured> usersOf(Management management, Unstructured object) {
        Predicate<Unstructured> namesIt = resource -> (resource.json().path("spec") + " "
                        + resource.json().at("/metadata/annotations"))
                .contains(object.name());
        Set<String> byPool = management.all(ApiReader.HYPERSHIFT, object.namespace(), "nodepools").stream()
                .filter(namesIt)
                .map(Unstructured::clusterOfPool)
                .collect(toSet());
        return management.all(ApiReader.HYPERSHIFT, object.namespace(), "hostedclusters").stream()
                .filter(cluster -> !cluster.isDeleted() && (namesIt.test(cluster) || byPool.contains(cluster.key())));
    }

    private static PlanResult ofCluster(
            Management management, List<JsonNode> resources, List<JsonNode> referenced, String label) {
        PlanResult result;
        try (ServiceConnection connection = ServiceConnection.require(management, ClusterSnapshot.CLUSTERS)) {
            result = ask(connection, Stream.concat(resources.stream(), referenced.stream()));
        }
        List<JsonNode> handOver = Stream.ofNullable(result.handOver())
                .flatMap(text -> DocumentReader.read(text, "the hand-over")
                        .get(0)
                        .path("items")
                        .valueStream())
                .toList();
        for (String service : handOver.isEmpty()
                ? List.<String>of()
                : List.of(ClusterSnapshot.CONTROL_PLANES, ClusterSnapshot.GUESTS, ClusterSnapshot.IGNITION)) {
            Optional<ServiceConnection> found =
                    service.equals(ClusterSnapshot.CONTROL_PLANES) && isKubernetes(handOver.get(0))
                            ? Optional.of(ServiceConnection.require(management, service))
                            : ServiceConnection.find(management, service);
            if (found.isEmpty()) {
                result = result.and(PlanResult.noting(service + " is not running, so its part is left out."));
            } else {
                try (ServiceConnection connection = found.get()) {
                    result = result.and(ask(connection, Stream.concat(handOver.stream(), referenced.stream())));
                }
            }
        }
        return new PlanResult(
                result.changes(),
                result.restarts().stream().map(label::concat).toList(),
                result.machines(),
                result.problems(),
                result.notes(),
                false,
                null);
    }

    private static boolean isKubernetes(JsonNode controlPlane) {
        return Flavour.ofImage(controlPlane.at("/spec/releaseImage").asText()) == Flavour.KUBERNETES;
    }

    private static PlanResult ask(ServiceConnection connection, Stream<JsonNode> objects) {
        ObjectNode list = Management.JSON.createObjectNode();
        objects.forEach(list.putArray("items")::add);
        JsonNode answer =
                connection.post("/plan", Management.JSON.createObjectNode().put("manifests", list.toString()));
        try {
            return Management.JSON
                    .readerFor(PlanResult.class)
                    .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(answer);
        } catch (IOException e) {
            throw new ClientException("A service's plan cannot be read. Use the command of its release.", e);
        }
    }
}
