package io.hostplane.client.fleet;

import com.fasterxml.jackson.annotation.JsonValue;
import io.hostplane.api.ConditionTypes;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Sums up a cluster's conditions in one word. */
public enum ClusterPhase {
    /** No service has reported on the cluster. */
    PENDING("Pending"),
    CREATING("Creating"),
    /** The cluster has never run, and something is wrong. */
    BLOCKED("Blocked"),
    AVAILABLE("Available"),
    UPDATING("Updating"),
    PAUSED("Paused"),
    /** The cluster was asked to stop, and keeps its data. */
    HIBERNATED("Hibernated"),
    /** The API server answers, but something is wrong. */
    DEGRADED("Degraded"),
    UNAVAILABLE("Unavailable"),
    DELETING("Deleting");

    private final String word;

    ClusterPhase(String word) {
        this.word = word;
    }

    public static ClusterPhase of(Unstructured cluster) {
        if (cluster.isDeleted()) {
            return cluster.isProtected() && cluster.holds(ConditionTypes.AVAILABLE) ? DEGRADED : DELETING;
        }
        if (cluster.json().at("/status/conditions").isEmpty()) {
            return PENDING;
        }
        if (cluster.isHibernated()) {
            return HIBERNATED;
        }
        boolean wrong = FailingConditions.ofCluster(cluster)
                .filter(Unstructured.State::isHarmful)
                .isPresent();
        boolean paused =
                cluster.when(ConditionTypes.RECONCILIATION_ACTIVE, false).isPresent();
        if (!cluster.holds(ConditionTypes.AVAILABLE)) {
            return cluster.hasRun() ? UNAVAILABLE : wrong || paused ? BLOCKED : CREATING;
        }
        if (wrong) {
            return DEGRADED;
        }
        if (paused) {
            return PAUSED;
        }
        return cluster.holds(ConditionTypes.PROGRESSING) || cluster.holds("ClusterVersionProgressing")
                ? UPDATING
                : AVAILABLE;
    }

    /** Finds a phase by its name, in any letter case. */
    public static Optional<ClusterPhase> named(String text) {
        return Stream.of(values())
                .filter(phase -> phase.word.equalsIgnoreCase(text.strip()))
                .findFirst();
    }

    public boolean answers() {
        return Set.of(AVAILABLE, UPDATING, PAUSED, DEGRADED).contains(this);
    }

    @JsonValue
    @Override
    public String toString() {
        return word;
    }
}
