package io.hostplane.common.reconcile;

import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.Optional;

/** What a controller does when the API server refuses a write that was based on an outdated copy. */
public enum OnConflict {
    /** The reconciliation fails, and is retried with back-off. */
    FAIL,
    /** The reconciliation is repeated as soon as the caches can show the other write. */
    REQUEUE,
    /** Like {@link #REQUEUE}, and an object that is gone counts as a conflict too. */
    REQUEUE_ALSO_IF_GONE,
    /** For a controller that writes only its own resource: the other write, or the deletion, is an event itself. */
    AWAIT_EVENT;

    private static final Duration TIME_FOR_THE_CACHES = Duration.ofMillis(250);

    public boolean covers(KubernetesClientException refusal) {
        return switch (this) {
            case FAIL -> false;
            case REQUEUE -> refusal.getCode() == HttpURLConnection.HTTP_CONFLICT;
            case REQUEUE_ALSO_IF_GONE, AWAIT_EVENT ->
                refusal.getCode() == HttpURLConnection.HTTP_CONFLICT
                        || refusal.getCode() == HttpURLConnection.HTTP_NOT_FOUND;
        };
    }

    Optional<Duration> requeue() {
        return this == AWAIT_EVENT ? Optional.empty() : Optional.of(TIME_FOR_THE_CACHES);
    }
}
