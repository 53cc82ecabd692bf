package io.hostplane.hostedcluster.cluster.oidc;

import static java.util.Comparator.comparing;

import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.api.v1beta1.reference.NameReference;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Gives each prefix of the bucket to one cluster: the one of that {@code infraID} that has the finalizer. Should several
 * have it, as after the copying of a manifest, it is the oldest.
 */
final class InfraIdClaims {
    private static final Comparator<HostedCluster> BY_AGE = comparing(
                    (HostedCluster cluster) -> cluster.getMetadata().getCreationTimestamp())
            .thenComparing(Metadata::key);

    static boolean hasClaimed(HostedCluster cluster) {
        return cluster.hasFinalizer(Metadata.OIDC_FINALIZER);
    }

    /** Whether the cache shows that another cluster holds the prefix. */
    static boolean isTaken(HostedCluster cluster, Context<HostedCluster> context) {
        return rival(cluster, context.getPrimaryCache().list()).isPresent();
    }

    /** Throws a {@link Problem} if the cache shows that another cluster holds the prefix. */
    static void requireFree(HostedCluster cluster, Context<HostedCluster> context) {
        requireNoRival(cluster, context.getPrimaryCache().list());
    }

    /** Claims are made one at a time, and checked against the API server's list, since the cache may not show the last one yet. */
    synchronized void claim(HostedCluster cluster, Context<HostedCluster> context) {
        requireNoRival(
                cluster,
                context.getClient().resources(HostedCluster.class).inAnyNamespace().list().getItems().stream());
        context.resourceOperations().addFinalizer(Metadata.OIDC_FINALIZER);
    }

    static void release(Context<HostedCluster> context) {
        context.resourceOperations().removeFinalizer(Metadata.OIDC_FINALIZER);
    }

    private static void requireNoRival(HostedCluster cluster, Stream<HostedCluster> all) {
        rival(cluster, all).ifPresent(rival -> {
            throw Problem.invalid(
                    "spec.infraID (%s) is in use by %s, whose OIDC documents this cluster would overwrite. It is immutable: create the cluster again with another."
                            .formatted(cluster.getSpec().infraID(), Metadata.describe(rival)));
        });
    }

    /** The owner of such a cluster may store its documents in the same bucket. */
    private static boolean publishesItself(HostedCluster cluster) {
        return cluster.getSpec().platform().type() == PlatformType.AWS
                && NameReference.nameOf(cluster.getSpec().serviceAccountSigningKey())
                        .isPresent();
    }

    private static Optional<HostedCluster> rival(HostedCluster cluster, Stream<HostedCluster> all) {
        return all.filter(other -> other.getSpec() != null
                        && (hasClaimed(other) || publishesItself(other))
                        && Objects.equals(
                                other.getSpec().infraID(), cluster.getSpec().infraID())
                        && !Metadata.key(other).equals(Metadata.key(cluster)))
                .min(BY_AGE)
                .filter(oldest -> !hasClaimed(cluster) || BY_AGE.compare(oldest, cluster) < 0);
    }
}
