package io.hostplane.client.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.Reasons;
import io.hostplane.api.RequestServing;
import io.hostplane.api.contract.Names;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what holds a deletion up, in the order of its steps. */
record DeletionBlockers(ClusterSnapshot snapshot) {
    private static final Set<String> OURS = Set.of(
            Metadata.CLUSTER_FINALIZER,
            Metadata.CONTROL_PLANE_FINALIZER,
            Metadata.OIDC_FINALIZER,
            RequestServing.FINALIZER,
            "foregroundDeletion",
            "orphan");

    RootCause find() {
        Unstructured cluster = snapshot.cluster();
        if (cluster.isProtected()) {
            return RootCause.of(
                    "It has the annotation " + Metadata.PROTECT,
                    cluster.when(ConditionTypes.DESTROYED, false)
                            .filter(state -> state.reason().equals(Reasons.PROTECTED))
                            .map(Unstructured.State::message)
                            .orElse("The annotation %s holds the deletion.".formatted(Metadata.PROTECT)),
                    List.of(
                            "# This deletes the cluster and its data.",
                            Remedies.kubectl(
                                    cluster.namespace(),
                                    "annotate",
                                    "hostedcluster",
                                    cluster.name(),
                                    Metadata.PROTECT + "-")));
        }
        if (!finalizers(cluster).contains(Metadata.CLUSTER_FINALIZER)) {
            return heldByAnother("HostedCluster", cluster).orElseGet(this::asReported);
        }
        Unstructured controlPlane = snapshot.controlPlane();
        return snapshot.pools().stream()
                .filter(Unstructured::isDeleted)
                .findFirst()
                .map(this::ofPool)
                .or(() -> heldByAnother("HostedControlPlane", controlPlane))
                .or(() -> finalizers(controlPlane).contains(Metadata.CONTROL_PLANE_FINALIZER)
                        ? new ServiceOutages(snapshot).of(ClusterSnapshot.CONTROL_PLANES, true)
                        : Optional.empty())
                .or(this::ofNamespace)
                .orElseGet(this::asReported);
    }

    RootCause ofPool(Unstructured pool) {
        return heldByAnother("NodePool", pool)
                .orElseGet(() -> RootCause.of(
                        "NodePool %s is being deleted".formatted(pool.key()),
                        "NodePool %s: %s"
                                .formatted(
                                        pool.key(),
                                        pool.when(PoolConditions.READY, false)
                                                .map(Unstructured.State::message)
                                                .orElse("It is being deleted.")),
                        List.of(Remedies.kubectl(controlPlaneNamespace(), "describe", "machines.cluster.x-k8s.io"))));
    }

    private Optional<RootCause> ofNamespace() {
        Unstructured namespace = snapshot.namespace();
        return Stream.of(
                        "NamespaceFinalizersRemaining",
                        "NamespaceDeletionDiscoveryFailure",
                        "NamespaceDeletionContentFailure")
                .flatMap(type -> namespace.when(type, true).stream())
                .findFirst()
                .map(state -> RootCause.of(
                        RootCauseFinder.link("Namespace", namespace, state),
                        "Namespace %s cannot go. %s".formatted(namespace.name(), state.message()),
                        List.of(
                                state.type().contains("Discovery")
                                        ? "kubectl get apiservices | grep False"
                                        : "kubectl api-resources --verbs=list --namespaced -o name | xargs -n 1 "
                                                + Remedies.kubectl(
                                                        namespace.name(), "get", "--ignore-not-found", "--show-kind"))))
                .or(() -> heldByAnother("Namespace", namespace));
    }

    private RootCause asReported() {
        Unstructured cluster = snapshot.cluster();
        return cluster.when(ConditionTypes.DESTROYED, false)
                .map(state -> RootCause.of(
                        RootCauseFinder.link("HostedCluster", cluster, state),
                        state.message(),
                        Remedies.ofCluster(snapshot, state)))
                .orElse(new RootCause("Its deletion has only just begun.", List.of(), List.of()));
    }

    private static Optional<RootCause> heldByAnother(String kind, Unstructured object) {
        List<String> finalizers = finalizers(object);
        return finalizers.stream()
                .filter(finalizer -> object.isDeleted() && !OURS.contains(finalizer))
                .findFirst()
                .map(finalizer -> {
                    String path = "/metadata/finalizers/" + finalizers.indexOf(finalizer);
                    ArrayNode patch = JsonNodeFactory.instance.arrayNode();
                    patch.addObject().put("op", "test").put("path", path).put("value", finalizer);
                    patch.addObject().put("op", "remove").put("path", path);
                    return RootCause.of(
                            "%s %s is being deleted".formatted(kind, object.key()),
                            "%s %s waits for the finalizer %s, which is not Hostplane's."
                                    .formatted(kind, object.key(), finalizer),
                            List.of(
                                    "# Start the controller of that finalizer. Or give up what it would clean:",
                                    Remedies.kubectl(
                                            object.namespace(),
                                            "patch",
                                            kind.toLowerCase(Locale.ROOT),
                                            object.name(),
                                            "--type",
                                            "json",
                                            "-p",
                                            patch.toString())));
                });
    }

    private String controlPlaneNamespace() {
        return Names.controlPlaneNamespace(
                snapshot.cluster().namespace(), snapshot.cluster().name());
    }

    private static List<String> finalizers(Unstructured object) {
        return object.json()
                .at("/metadata/finalizers")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }
}
