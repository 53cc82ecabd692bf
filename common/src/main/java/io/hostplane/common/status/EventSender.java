package io.hostplane.common.status;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Creates Events. An Event that the server fails to store is sent again in the background, so no reconcile waits for
 * it.
 */
final class EventSender {
    private static final Logger LOG = LoggerFactory.getLogger(EventSender.class);
    private static final int TOO_MANY_REQUESTS = 429;
    private static final int MAX_ATTEMPTS = 100;
    private static final int MAX_WAITING = 1000;
    private static final int PAUSE_SECONDS = 1;

    /** The executor's one thread starts with the first failure. */
    private static final ScheduledThreadPoolExecutor RETRIES = new ScheduledThreadPoolExecutor(1, task -> {
        Thread thread = new Thread(task, "event-retries");
        thread.setDaemon(true);
        return thread;
    });

    private EventSender() {}

    /** Returns whether the Event is stored, or will be sent again. Its name makes a repetition harmless. */
    static boolean send(KubernetesClient client, Event event) {
        return send(client, event, 1);
    }

    private static boolean send(KubernetesClient client, Event event, int attempt) {
        try {
            client.resource(event).create();
            return true;
        } catch (KubernetesClientException e) {
            if (e.getCode() == HttpURLConnection.HTTP_CONFLICT) {
                return true;
            }
            if (isRefusal(e.getCode())) {
                LOG.debug("An Event was refused: {}", Problem.explain(e));
                return false;
            }
            if (attempt == MAX_ATTEMPTS || RETRIES.getQueue().size() >= MAX_WAITING) {
                LOG.warn("Giving up the Event '{}': {}", event.getMessage(), Problem.explain(e));
                return false;
            }
            var unused = RETRIES.schedule(() -> send(client, event, attempt + 1), PAUSE_SECONDS, TimeUnit.SECONDS);
            return true;
        }
    }

    private static boolean isRefusal(int code) {
        return code >= HttpURLConnection.HTTP_BAD_REQUEST
                && code < HttpURLConnection.HTTP_INTERNAL_ERROR
                && code != TOO_MANY_REQUESTS;
    }
}
