package io.hostplane.common.trace;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.VersionStatus;
import io.hostplane.common.logging.ClusterContext;
import io.hostplane.pki.Sha256;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.sdk.trace.IdGenerator;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The trace of a cluster's creation. Its IDs derive from the cluster's ID, so every service knows them without a
 * message from the others, and without a write.
 */
public final class CreationTrace {
    /** A cluster that never becomes available must not make an endless trace. */
    private static final Duration LONGEST = Duration.ofHours(1);

    private static final ThreadLocal<@Nullable SpanContext> ROOT = new ThreadLocal<>();

    /** Generates random IDs, except for the root span. */
    public static final IdGenerator IDS = new IdGenerator() {
        @Override
        public String generateSpanId() {
            return Optional.ofNullable(ROOT.get())
                    .map(SpanContext::getSpanId)
                    .orElseGet(IdGenerator.random()::generateSpanId);
        }

        @Override
        public String generateTraceId() {
            return Optional.ofNullable(ROOT.get())
                    .map(SpanContext::getTraceId)
                    .orElseGet(IdGenerator.random()::generateTraceId);
        }
    };

    private CreationTrace() {}

    /** The parent of a reconcile, while the resource's cluster is being created. */
    public static Optional<SpanContext> of(HasMetadata resource, Instant now) {
        Optional<String> id = Optional.empty();
        if (resource instanceof HostedCluster cluster && cluster.getSpec() != null && !hasBeenAvailable(cluster)) {
            id = Optional.of(idOf(cluster));
        } else if (resource instanceof HostedControlPlane controlPlane
                && controlPlane.getSpec() != null
                && !Boolean.TRUE.equals(controlPlane.status().initialized())) {
            id = Optional.ofNullable(controlPlane.getSpec().clusterID());
        }
        return id.filter(unused -> !resource.isMarkedForDeletion()
                        && now.isBefore(created(resource).plus(LONGEST)))
                .map(CreationTrace::root);
    }

    /**
     * Records the root span, from the cluster's creation until now, if this change makes the cluster Available for the
     * first time.
     */
    public static void endIfDone(Tracer tracer, HostedCluster before, HostedCluster after) {
        if (after.getSpec() == null || hasBeenAvailable(before) || !hasBeenAvailable(after)) {
            return;
        }
        ROOT.set(root(idOf(after)));
        try {
            tracer.spanBuilder("create cluster")
                    .setNoParent()
                    .setStartTimestamp(created(after))
                    .setAttribute(ClusterContext.KEY, Metadata.key(after))
                    .startSpan()
                    .end();
        } finally {
            ROOT.remove();
        }
    }

    private static boolean hasBeenAvailable(HostedCluster cluster) {
        return Condition.find(cluster.status().conditions(), ConditionTypes.AVAILABLE)
                        .filter(Condition::holds)
                        .isPresent()
                || Metadata.annotation(cluster, Metadata.HAS_BEEN_AVAILABLE).isPresent()
                || Optional.ofNullable(cluster.status().version())
                        .map(VersionStatus::history)
                        .orElse(List.of())
                        .stream()
                        .anyMatch(update -> update.state() == VersionStatus.State.COMPLETED);
    }

    /** A cluster's ID is its UID, unless its spec gives one. */
    private static String idOf(HostedCluster cluster) {
        return Optional.ofNullable(cluster.getSpec().clusterID())
                .filter(id -> !id.isEmpty())
                .orElse(cluster.getMetadata().getUid());
    }

    private static SpanContext root(String clusterId) {
        String traceId = clusterId.replace("-", "").toLowerCase(Locale.ROOT);
        return SpanContext.createFromRemoteParent(
                traceId, Sha256.of(traceId).substring(0, 16), TraceFlags.getSampled(), TraceState.getDefault());
    }

    private static Instant created(HasMetadata resource) {
        return Instant.parse(resource.getMetadata().getCreationTimestamp());
    }
}
