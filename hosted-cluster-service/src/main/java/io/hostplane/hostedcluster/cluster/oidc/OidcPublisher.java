package io.hostplane.hostedcluster.cluster.oidc;

import static io.hostplane.api.ConditionTypes.VALID_OIDC_CONFIGURATION;
import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedClusterSpec;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.common.task.BackgroundTasks;
import io.hostplane.common.task.Task;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** Publishes clusters' OIDC documents in the bucket, and removes them. No method waits for the bucket. */
@Component
public final class OidcPublisher {
    private static final String SET_THE_BUCKET =
            "Set hostplane.oidc.bucket and .region, with credentials, on hosted-cluster-service";

    private static final String TASKS = "oidc-bucket";
    private static final int THREADS = 8;

    private final OidcProperties properties;
    private final Leadership leadership;
    private final ObjectProvider<Bucket> bucket;
    private final Clock clock;
    private final InfraIdClaims claims = new InfraIdClaims();
    private volatile @Nullable BackgroundTasks<HostedCluster> tasks;
    private volatile @Nullable Executor lane;

    OidcPublisher(OidcProperties properties, ObjectProvider<Bucket> bucket, Leadership leadership, Clock clock) {
        this.properties = properties;
        this.leadership = leadership;
        this.bucket = bucket;
        this.clock = clock;
    }

    /** Return this from {@code prepareEventSources}. */
    public EventSource<?, HostedCluster> newEventSource() {
        BackgroundTasks<HostedCluster> started = new BackgroundTasks<>(TASKS, leadership, clock);
        lane = started.lane(TASKS, THREADS);
        tasks = started;
        return started;
    }

    /**
     * Claims the cluster's prefix and publishes its keys. Call it after the spec's checks, and before anything is made:
     * an {@code infraID} in use is added to the problems. Trouble with the bucket is not, and so stops nothing else.
     *
     * @param hasControlPlane whether the control plane's namespace, and so the keys in it, are known to be the cluster's
     * @return {@code ValidOIDCConfiguration}, for a cluster that has that condition
     */
    public Optional<Verdict> publish(
            Context<HostedCluster> context, KeySource keys, boolean hasControlPlane, Problems problems) {
        HostedCluster cluster = context.getPrimaryResource();
        if (!isPublished(cluster)) {
            return cluster.getSpec().platform().type() == PlatformType.AWS
                    ? Optional.of(
                            valid("spec.serviceAccountSigningKey is set, so the OIDC documents are yours to publish."))
                    : Optional.empty();
        }
        if (!properties.hasBucket()) {
            return Optional.of(invalid(
                    "There is no S3 bucket for the OIDC documents. %s, or publish them yourself and set spec.serviceAccountSigningKey."
                            .formatted(SET_THE_BUCKET)));
        }
        try {
            InfraIdClaims.requireFree(cluster, context);
            if (!InfraIdClaims.hasClaimed(cluster)) {
                // A cluster that is being deleted takes no new finalizer.
                if (!problems.isEmpty() || cluster.isMarkedForDeletion()) {
                    return Optional.of(waiting("Nothing is published for a cluster that is refused or deleted."));
                }
                claims.claim(cluster, context);
            }
        } catch (Problem refusal) {
            problems.add(refusal);
            return Optional.of(invalid(refusal.message()));
        }
        try {
            return Optional.of(upload(cluster, context, keys, hasControlPlane));
        } catch (Problem problem) {
            return Optional.of(invalid(problem.message()));
        }
    }

    /** Returns the condition as it stands, for a reconciliation that does not call {@link #publish}. */
    public static Optional<Verdict> asLastReported(HostedCluster cluster) {
        return Condition.find(cluster.status().conditions(), VALID_OIDC_CONFIGURATION)
                .map(condition -> Verdict.repeating(condition, Verdict.Tone.NEUTRAL));
    }

    /**
     * Deletes the cluster's documents, and then their finalizer.
     *
     * @throws Problem until they are gone: with the reason {@code Deleting} if nothing is wrong
     */
    public void remove(Context<HostedCluster> context) {
        HostedCluster cluster = context.getPrimaryResource();
        if (!InfraIdClaims.hasClaimed(cluster)) {
            return;
        }
        boolean gone;
        try {
            gone = deleteDocuments(cluster, context);
        } catch (Problem problem) {
            throw new Problem(
                    problem.reason(),
                    "Waiting for the deletion of the OIDC documents. %s To leave them behind, remove the finalizer %s."
                            .formatted(problem.message(), Metadata.OIDC_FINALIZER));
        }
        if (!gone) {
            throw new Problem(
                    Reasons.DELETING,
                    "Waiting for the deletion of the OIDC documents in %s (finalizers: %s)."
                            .formatted(location(cluster), Metadata.OIDC_FINALIZER));
        }
        InfraIdClaims.release(context);
    }

    /** A cluster that was published stays so, or its documents would go stale when it is given a key. */
    private boolean isPublished(HostedCluster cluster) {
        HostedClusterSpec spec = cluster.getSpec();
        URI publicUrl = properties.publicUrl();
        boolean ownKey = spec.serviceAccountSigningKey() != null
                && !"".equals(spec.serviceAccountSigningKey().name());
        return InfraIdClaims.hasClaimed(cluster)
                || (spec.platform().type() == PlatformType.AWS && !ownKey)
                || (publicUrl != null
                        && (publicUrl.toString().replaceFirst("/$", "") + "/" + spec.infraID())
                                .equals(spec.issuerURL()));
    }

    private Verdict upload(
            HostedCluster cluster, Context<HostedCluster> context, KeySource source, boolean hasControlPlane) {
        Secret keys = ReferencedObjects.read(context, Secret.class, "oidc", Set.of(source.id()))
                .get(source.id());
        if (keys == null || !hasControlPlane) {
            return waiting("Waiting for the control plane's keys, in Secret %s/%s."
                    .formatted(source.namespace(), source.secret()));
        }
        List<JsonWebKey> webKeys = source.read(keys);
        List<Document> documents =
                Document.of(infraId(cluster), cluster.getSpec().issuerURL(), webKeys);
        List<String> ids = webKeys.stream().map(JsonWebKey::id).toList();
        String recorded = String.join(",", ids);
        // After a restart the status stands while the bucket is read, so that a cluster at rest sees no write.
        boolean reported =
                Metadata.annotation(cluster, StatusAnnotations.OIDC_KEYS).equals(Optional.of(recorded));
        boolean stands = reported
                && Condition.find(cluster.status().conditions(), VALID_OIDC_CONFIGURATION)
                        .filter(Condition::holds)
                        .isPresent();
        if (!isDone(cluster, documents, () -> bucket.getObject().upload(documents)) && !stands) {
            return waiting("Uploading the OIDC documents to %s.".formatted(location(cluster)));
        }
        if (!reported) {
            MergePatch.annotate(context.getClient(), cluster, StatusAnnotations.OIDC_KEYS, recorded);
        }
        return valid("The OIDC documents are in %s. Key IDs: %s.".formatted(location(cluster), String.join(", ", ids)));
    }

    private boolean deleteDocuments(HostedCluster cluster, Context<HostedCluster> context) {
        if (cluster.getSpec() == null) {
            throw Problem.invalid("spec.infraID, which says where they are, cannot be read.");
        }
        if (InfraIdClaims.isTaken(cluster, context)) {
            return true;
        }
        if (!properties.hasBucket()) {
            throw new Problem(Reasons.OIDC_CONFIGURATION_INVALID, "Their bucket is not known. " + SET_THE_BUCKET + ".");
        }
        List<String> keys = Document.keys(infraId(cluster));
        return isDone(cluster, keys, () -> bucket.getObject().delete(keys));
    }

    /**
     * Starts the requests in the background if they are new or due again, and returns whether they have succeeded. A cluster has one
     * task at a time, so a deletion never overtakes an upload.
     *
     * @param key equal keys stand for the same requests
     * @throws Problem if the last attempt failed
     */
    boolean isDone(HostedCluster cluster, Object key, Runnable requests) {
        Task<Boolean> task = new Task<>(key, requireNonNull(lane), fence -> {
            requests.run();
            return true;
        });
        task.exclusive().every(properties.checkInterval()).whenDue(Task.WhenDue.TRIGGER_RECONCILIATION);
        return requireNonNull(tasks).ask(ResourceID.fromResource(cluster), task).isPresent();
    }

    private String location(HostedCluster cluster) {
        return "s3://%s/%s/".formatted(properties.bucket(), infraId(cluster));
    }

    private static String infraId(HostedCluster cluster) {
        return requireNonNull(cluster.getSpec().infraID());
    }

    private static Verdict valid(String message) {
        return Verdict.good(VALID_OIDC_CONFIGURATION, true, message);
    }

    private static Verdict waiting(String message) {
        return Verdict.unknown(VALID_OIDC_CONFIGURATION, message);
    }

    private static Verdict invalid(String message) {
        return Verdict.bad(VALID_OIDC_CONFIGURATION, false, new Problem(Reasons.OIDC_CONFIGURATION_INVALID, message));
    }
}
