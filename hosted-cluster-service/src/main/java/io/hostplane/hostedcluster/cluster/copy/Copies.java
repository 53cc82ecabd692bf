package io.hostplane.hostedcluster.cluster.copy;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.contract.ReservedNames;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.hostedcluster.platform.spi.SecretReference;
import io.hostplane.hostedcluster.resource.Identities;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The copies of a user's Secrets and ConfigMaps that one reconciliation wants, made from the sources as they are now. */
public final class Copies {
    private final HostedCluster cluster;
    private final List<Reference<?>> references;
    private final Map<Reference<?>, HasMetadata> made = new LinkedHashMap<>();
    private final Map<String, Problem> problemsByField = new HashMap<>();
    private final Set<Reference<?>> refused = new HashSet<>();

    private Copies(HostedCluster cluster, List<Reference<?>> references) {
        this.cluster = cluster;
        this.references = references;
    }

    public static Copies none(HostedCluster cluster) {
        return new Copies(cluster, List.of());
    }

    /** Reads and checks the sources. From now on, a change of one triggers a reconciliation of the cluster. */
    public static Copies prepare(
            Context<HostedCluster> context,
            CopyRules rules,
            List<SecretReference> platformSecrets,
            Set<String> reservedNames,
            Problems problems) {
        HostedCluster cluster = context.getPrimaryResource();
        Copies copies = new Copies(cluster, References.of(cluster, rules, platformSecrets));

        Map<Class<?>, Map<ResourceID, ? extends HasMetadata>> sources = Map.of(
                Secret.class,
                copies.read(context, Secret.class),
                ConfigMap.class,
                copies.read(context, ConfigMap.class));
        for (Reference<?> reference : copies.references) {
            if (!copies.attempt(reference, problems, () -> copies.requireFreeName(reference, reservedNames))) {
                copies.refused.add(reference);
                continue;
            }
            HasMetadata source = requireNonNull(sources.get(reference.kind())).get(copies.sourceOf(reference));
            copies.attempt(
                    reference, problems, () -> copies.made.put(reference, reference.copyOf(source, cluster, rules)));
        }
        return copies;
    }

    /** Applies the copies, and returns whether every reference has one. While a source is missing or damaged, its last copy counts. */
    public boolean apply(Applier applier, Problems problems) {
        Map<String, HasMetadata> merged = new LinkedHashMap<>();
        made.forEach((reference, copy) -> {
            if (attempt(reference, problems, () -> requireNotTheControlPlanes(reference, applier))) {
                merged.merge(Metadata.describe(copy), copy, CopyContents::merge);
                applier.draft().ifPresent(draft -> draft.copied(copy, reference.source()));
            }
        });
        merged.values().forEach(copy -> problems.run(() -> applier.createOrUpdate(copy)));
        return refused.isEmpty()
                && references.stream()
                        .allMatch(reference -> applier.cached(
                                        reference.kind(), Names.controlPlaneNamespace(cluster), reference.target())
                                .isPresent());
    }

    /** The names of the copies that do not keep their source's, by field. */
    public Map<String, String> renamed() {
        return references.stream()
                .filter(reference -> reference.fixedName().isPresent())
                .collect(toMap(Reference::field, Reference::target));
    }

    public Optional<String> pullSecret() {
        return made.entrySet().stream()
                .filter(entry -> entry.getKey().field().equals(References.PULL_SECRET))
                .findFirst()
                .flatMap(entry -> Secrets.text((Secret) entry.getValue(), Names.PULL_SECRET_KEY));
    }

    public boolean isReferenced(String field) {
        return references.stream().anyMatch(reference -> reference.field().equals(field));
    }

    public Optional<Problem> problemWith(String field) {
        return Optional.ofNullable(problemsByField.get(field));
    }

    /** Throws a {@link Problem} if the copy would take a reserved name, or that of another source's copy. */
    private void requireFreeName(Reference<?> reference, Set<String> alsoReserved) {
        String name = reference.target();
        boolean reserved = reference.kind() == Secret.class
                ? ReservedNames.isSecret(name) || name.equals(cluster.getSpec().infraID() + "-kubeconfig")
                : ReservedNames.isConfigMap(name);
        boolean shared = references.stream()
                .anyMatch(other -> other.kind() == reference.kind()
                        && other.target().equals(name)
                        && !other.source().equals(name));
        if (reference.fixedName().isEmpty() && (reserved || shared || alsoReserved.contains(name))) {
            throw nameIsTaken(reference);
        }
    }

    private static Problem nameIsTaken(Reference<?> reference) {
        return Problem.invalid(
                "%s names the %s %s, and the control plane has one of its own by that name. Give yours another."
                        .formatted(reference.field(), reference.kind().getSimpleName(), reference.source()));
    }

    /**
     * No list has every name that every OpenShift release uses, so an existing object is checked too. HyperShift's copies name the
     * cluster, as ours do.
     */
    private void requireNotTheControlPlanes(Reference<?> reference, Applier applier) {
        if (reference.fixedName().isEmpty()
                && applier.find(reference.kind(), Names.controlPlaneNamespace(cluster), reference.target())
                        .filter(existing -> !applier.owns(existing) && !Identities.belongsTo(existing, cluster))
                        .isPresent()) {
            throw nameIsTaken(reference);
        }
    }

    private <T extends HasMetadata> Map<ResourceID, T> read(Context<HostedCluster> context, Class<T> kind) {
        return ReferencedObjects.read(
                context,
                kind,
                "copies",
                references.stream()
                        .filter(reference -> reference.kind() == kind)
                        .map(this::sourceOf)
                        .collect(toSet()));
    }

    private ResourceID sourceOf(Reference<?> reference) {
        return new ResourceID(reference.source(), cluster.getMetadata().getNamespace());
    }

    private boolean attempt(Reference<?> reference, Problems problems, Runnable step) {
        return problems.run(() -> {
            try {
                step.run();
            } catch (Problem problem) {
                problemsByField.put(reference.field(), problem);
                throw problem;
            }
        });
    }
}
