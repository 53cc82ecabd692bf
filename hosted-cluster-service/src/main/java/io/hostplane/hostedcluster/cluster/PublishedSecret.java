package io.hostplane.hostedcluster.cluster;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneStatus;
import io.hostplane.api.v1beta1.reference.KeyReference;
import io.hostplane.api.v1beta1.reference.NameReference;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.hostedcluster.resource.Identities;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The Secrets of a control plane that its user gets a copy of, beside the HostedCluster. */
public enum PublishedSecret {
    KUBECONFIG("kubeconfig", Names.ADMIN_KUBECONFIG),
    CUSTOM_KUBECONFIG("customKubeconfig", Names.CUSTOM_ADMIN_KUBECONFIG),
    KUBEADMIN_PASSWORD("kubeadminPassword", "kubeadmin-password");

    private final String statusField;
    private final String suffix;

    PublishedSecret(String statusField, String suffix) {
        this.statusField = statusField;
        this.suffix = suffix;
    }

    /** Brings every copy up to date, and returns the names of those that exist, by the status field that shows each. */
    static Map<String, String> applyAll(
            Context<HostedCluster> context,
            Optional<HostedControlPlane> controlPlane,
            Applier applier,
            Problems problems) {
        HostedCluster cluster = context.getPrimaryResource();
        Map<PublishedSecret, KeyReference> reported = new EnumMap<>(PublishedSecret.class);
        for (PublishedSecret secret : values()) {
            controlPlane.flatMap(it -> secret.source(it.status())).ifPresent(source -> reported.put(secret, source));
        }
        Function<KeyReference, ResourceID> id =
                source -> new ResourceID(source.name(), Names.controlPlaneNamespace(cluster));
        Map<ResourceID, Secret> sources = ReferencedObjects.read(
                context,
                Secret.class,
                "published",
                reported.values().stream().map(id).collect(toSet()));

        Map<String, String> names = new TreeMap<>();
        for (PublishedSecret secret : values()) {
            Optional<KeyReference> source = Optional.ofNullable(reported.get(secret));
            Optional<Secret> last = applier.cached(
                            Secret.class, cluster.getMetadata().getNamespace(), secret.nameFor(cluster))
                    .filter(applier::owns);
            // A control plane that is new or missing reports no Secret at all, which must not delete the copies.
            if (source.isEmpty() && reported.containsKey(KUBECONFIG)) {
                problems.run(() -> last.ifPresent(applier::delete));
                continue;
            }
            // While its source is missing, the copy stays as it is.
            Optional<Map<String, String>> entries = source.flatMap(it -> Optional.ofNullable(sources.get(id.apply(it)))
                            .flatMap(found -> secret.entries(found, it.key())))
                    .or(() -> last.map(Secret::getData));
            if (entries.isPresent() && problems.run(() -> secret.publish(cluster, entries.get(), applier))) {
                names.put(secret.statusField, secret.nameFor(cluster));
            }
        }
        return names;
    }

    /** Cluster API finds a machine's node through a kubeconfig Secret named after its Cluster. OpenShift's operator makes its own. */
    public static void applyForClusterApi(
            Context<HostedCluster> context, HostedControlPlane controlPlane, Applier applier) {
        HostedCluster cluster = context.getPrimaryResource();
        String name = Identities.infraId(cluster) + "-kubeconfig";
        String namespace = controlPlane.getMetadata().getNamespace();
        applier.cached(Secret.class, namespace, name).ifPresent(applier::retain);
        KUBECONFIG
                .source(controlPlane.status())
                .ifPresent(source -> ReferencedObjects.read(
                                context, Secret.class, "cluster-api", Set.of(new ResourceID(source.name(), namespace)))
                        .values()
                        .stream()
                        .flatMap(found -> Stream.ofNullable(found.getData().get(source.key())))
                        .forEach(kubeconfig -> applier.createOrUpdate(new SecretBuilder()
                                .withMetadata(Identities.inControlPlane(cluster, name)
                                        .edit()
                                        .addToLabels("cluster.x-k8s.io/cluster-name", Identities.infraId(cluster))
                                        .build())
                                .withType("cluster.x-k8s.io/secret")
                                .addToData("value", kubeconfig)
                                .build())));
    }

    /** Returns what {@link #applyAll} last returned, for a reconciliation that changes nothing. */
    static Map<String, String> asLastReported(HostedCluster cluster) {
        JsonNode status = ClusterObjects.JSON.convertValue(cluster.status(), JsonNode.class);
        return Stream.of(values())
                .filter(secret -> status.hasNonNull(secret.statusField))
                .collect(toMap(secret -> secret.statusField, secret -> secret.nameFor(cluster)));
    }

    private Optional<KeyReference> source(HostedControlPlaneStatus status) {
        return switch (this) {
            case KUBECONFIG -> Optional.ofNullable(status.kubeConfig());
            case CUSTOM_KUBECONFIG -> Optional.ofNullable(status.customKubeconfig());
            case KUBEADMIN_PASSWORD ->
                NameReference.nameOf(status.kubeadminPassword()).map(name -> new KeyReference(name, "password"));
        };
    }

    private Optional<Map<String, String>> entries(Secret source, String key) {
        return Optional.ofNullable(source.getData().get(key))
                .map(value -> Map.of(this == KUBEADMIN_PASSWORD ? key : Names.KUBECONFIG_KEY, value));
    }

    /**
     * The copy lies among the user's own Secrets, so one that merely has its name is not adopted. HyperShift's copy is, by its
     * owner reference.
     */
    private void publish(HostedCluster cluster, Map<String, String> entries, Applier applier) {
        applier.find(Secret.class, cluster.getMetadata().getNamespace(), nameFor(cluster))
                .filter(existing -> !applier.owns(existing)
                        && existing.getMetadata().getOwnerReferences().stream()
                                .noneMatch(owner -> owner.getKind().equals(cluster.getKind())
                                        && owner.getName()
                                                .equals(cluster.getMetadata().getName())))
                .ifPresent(existing -> {
                    throw new Problem(
                            Reasons.OWNED_BY_ANOTHER,
                            "%s, which status.%s should name, already exists and is not this cluster's. Move it to another name."
                                    .formatted(Metadata.describe(existing), statusField));
                });
        applier.createOrUpdate(ClusterObjects.published(cluster, nameFor(cluster), entries));
    }

    private String nameFor(HostedCluster cluster) {
        return cluster.getMetadata().getName() + "-" + suffix;
    }
}
