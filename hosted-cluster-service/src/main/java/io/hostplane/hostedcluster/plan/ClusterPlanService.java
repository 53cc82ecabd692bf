package io.hostplane.hostedcluster.plan;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.plan.PlanResult;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.access.Caller;
import io.hostplane.common.access.Refused;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.plan.DryRunner;
import io.hostplane.common.plan.PlanRequest;
import io.hostplane.common.plan.PlanService;
import io.hostplane.hostedcluster.cluster.Identifiers;
import io.hostplane.hostedcluster.fleet.Owners;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Drafts one cluster's pass, and then those of its pools on what that has made. */
@Component
final class ClusterPlanService implements PlanService {
    private final DryRunner dryRunner;
    private final KubernetesClient client;
    private final KubernetesSerialization json;
    private final Clock clock;

    ClusterPlanService(DryRunner dryRunner, KubernetesClient client, Clock clock) {
        this.dryRunner = dryRunner;
        this.client = client;
        this.json = client.getKubernetesSerialization();
        this.clock = clock;
    }

    @Override
    public PlanResult plan(Caller caller, PlanRequest request) {
        List<HostedCluster> clusters = request.of(HostedCluster.class);
        List<NodePool> pools = request.of(NodePool.class);
        Set<ResourceID> named = Stream.concat(
                        clusters.stream().map(ResourceID::fromResource),
                        pools.stream().flatMap(pool -> Owners.ofPool(pool).stream()))
                .collect(toSet());
        if (named.size() != 1
                || Stream.concat(clusters.stream(), pools.stream()).anyMatch(resource -> resource.getSpec() == null)) {
            throw PlanRequest.wrong("Send one HostedCluster, NodePools of one cluster, or both, each with its spec.");
        }
        String namespace = named.iterator().next().getNamespace().orElseThrow();
        String name = named.iterator().next().getName();
        caller.require("patch", HostedCluster.class, namespace, name);
        pools.forEach(pool -> caller.require(
                "patch", NodePool.class, namespace, pool.getMetadata().getName()));

        Draft draft = new Draft();
        request.files()
                .filter(file -> file.getMetadata().getNamespace().equals(namespace))
                .forEach(draft::assume);
        pools.forEach(pool -> draft.assume(asStored(pool)));
        HostedCluster cluster = clusters.stream()
                .findFirst()
                .map(this::asStored)
                .map(Identifiers::filledIn)
                .or(() -> Optional.ofNullable(client.resources(HostedCluster.class)
                        .inNamespace(namespace)
                        .withName(name)
                        .get()))
                .orElseThrow(() -> new Refused(
                        HttpStatus.NOT_FOUND,
                        "spec.clusterName names HostedCluster %s/%s, which does not exist."
                                .formatted(namespace, name)));
        if (cluster.isMarkedForDeletion() || cluster.getSpec() == null) {
            throw new Refused(
                    HttpStatus.CONFLICT,
                    "%s is being deleted, or cannot be read.".formatted(Metadata.describe(cluster)));
        }
        draft.assume(cluster);
        dryRunner.dryRun(cluster, draft);

        Optional<HostedControlPlane> running = Optional.ofNullable(client.resources(HostedControlPlane.class)
                        .inNamespace(Names.controlPlaneNamespace(cluster))
                        .withName(name)
                        .get())
                .filter(found ->
                        Metadata.annotation(found, Metadata.CLUSTER).equals(Optional.of(Metadata.key(cluster))));
        if (running.isEmpty()) {
            draft.note(
                    "A new control plane is started. Its keys, components and pools follow from its address, and are not listed.");
            return draft.forecast(null);
        }
        draft
                .over(
                        NodePool.class,
                        client.resources(NodePool.class)
                                .inNamespace(namespace)
                                .list()
                                .getItems(),
                        pool -> true)
                .stream()
                .filter(pool -> named.equals(Owners.ofPool(pool)) && !pool.isMarkedForDeletion())
                .forEach(pool -> dryRunner.dryRun(pool, draft));
        return draft.forecast(handOver(
                cluster,
                draft.find(HostedControlPlane.class, Metadata.key(running.get()), () -> running)
                        .orElseThrow(),
                draft));
    }

    /** With what only the server may say of it. */
    private <S, T extends CustomResource<?, S>> T asStored(T resource) {
        Optional<T> stored = Optional.ofNullable(client.resource(resource).get());
        ObjectMeta metadata = resource.getMetadata();
        resource.setStatus(stored.map(it -> it.getStatus()).orElse(null));
        metadata.setUid(stored.map(it -> it.getMetadata().getUid())
                .orElseGet(() -> UUID.randomUUID().toString()));
        metadata.setCreationTimestamp(stored.map(it -> it.getMetadata().getCreationTimestamp())
                .orElseGet(() -> clock.instant().toString()));
        metadata.setDeletionTimestamp(
                stored.map(it -> it.getMetadata().getDeletionTimestamp()).orElse(null));
        return resource;
    }

    /** The control plane, and what would change beside it. Copies go by their sources' names, and no other Secret goes. */
    private String handOver(HostedCluster cluster, HostedControlPlane controlPlane, Draft draft) {
        ObjectNode list =
                JsonNodeFactory.instance.objectNode().put("apiVersion", "v1").put("kind", "List");
        ArrayNode items = list.putArray("items");
        ObjectNode first = plain(controlPlane);
        // It is patched, and so a dry run of the apply knows nothing of it.
        first.withObject("/spec").put("pausedUntil", cluster.getSpec().pausedUntil());
        items.add(first);
        for (HasMetadata object : draft.results()) {
            Optional<String> source = draft.sourceOf(object);
            if (source.isPresent()) {
                ObjectNode stub = plain(object).retain("apiVersion", "kind", "metadata");
                stub.withObject("/metadata/annotations").put(Metadata.COPY_OF, source.get());
                items.add(stub);
            } else if (object instanceof ConfigMap
                    && object.getMetadata()
                            .getNamespace()
                            .equals(controlPlane.getMetadata().getNamespace())) {
                items.add(plain(object));
            }
        }
        return list.toString();
    }

    private ObjectNode plain(HasMetadata object) {
        ObjectNode tree = json.convertValue(object, ObjectNode.class).without("status");
        tree.withObject("/metadata").remove("managedFields");
        return tree;
    }
}
