package io.hostplane.common.status;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.pki.Sha256;
import io.hostplane.text.Redaction;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Records a service's Events. */
public final class Events {
    private static final Logger LOG = LoggerFactory.getLogger(Events.class);
    private static final int MAX_MESSAGE_LENGTH = 4096;
    private static final int NAME_HASH_LENGTH = 16;

    private final Clock clock;
    private final ServiceIdentity identity;

    public Events(Clock clock, ServiceIdentity identity) {
        this.clock = clock;
        this.identity = identity;
    }

    /** The text without credentials, and cut to the length of a message. */
    public static String publishable(String message) {
        String clean = Redaction.redact(message);
        return clean.length() <= MAX_MESSAGE_LENGTH ? clean : clean.substring(0, MAX_MESSAGE_LENGTH) + "...";
    }

    /**
     * Returns false if the Event was refused. That is no failure: a namespace that is being deleted takes no Events. If
     * the server fails instead, the Event is sent again in the background.
     */
    public boolean record(KubernetesClient client, HasMetadata resource, boolean warning, String reason, String text) {
        return recordOnce(UUID.randomUUID().toString(), client, resource, warning, reason, text);
    }

    /** Like {@link #record}, but calls with the same key make one Event, also across restarts. */
    boolean recordOnce(
            String key, KubernetesClient client, HasMetadata resource, boolean warning, String reason, String text) {
        String message = publishable(text);
        LOG.info("{}", message);
        ObjectMeta metadata = resource.getMetadata();
        String now = clock.instant().truncatedTo(ChronoUnit.SECONDS).toString();
        Event event = new EventBuilder()
                .withNewMetadata()
                .withNamespace(requireNonNullElse(metadata.getNamespace(), "default"))
                .withName(resource.getSingular() + "-" + Sha256.of(key).substring(0, NAME_HASH_LENGTH))
                .endMetadata()
                .withInvolvedObject(new ObjectReference(
                        resource.getApiVersion(),
                        null,
                        resource.getKind(),
                        metadata.getName(),
                        metadata.getNamespace(),
                        null,
                        metadata.getUid()))
                .withType(warning ? "Warning" : "Normal")
                .withReason(reason)
                .withMessage(message)
                .withNewSource(identity.name(), null)
                .withFirstTimestamp(now)
                .withLastTimestamp(now)
                .withCount(1)
                .build();
        return EventSender.send(client, event);
    }
}
