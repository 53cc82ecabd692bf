package io.hostplane.common.status;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.logging.Redactor;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Records a service's Events. */
public final class Events {
    private static final Logger LOG = LoggerFactory.getLogger(Events.class);
    private static final int MAX_MESSAGE_LENGTH = 4096;

    private final Clock clock;
    private final ServiceIdentity identity;

    public Events(Clock clock, ServiceIdentity identity) {
        this.clock = clock;
        this.identity = identity;
    }

    /** The text without credentials, and cut to the length of a message. */
    public static String publishable(String message) {
        String clean = Redactor.redact(message);
        return clean.length() <= MAX_MESSAGE_LENGTH ? clean : clean.substring(0, MAX_MESSAGE_LENGTH) + "...";
    }

    /** Returns whether the server took it. A refusal is no failure: a namespace that is being deleted takes no Events. */
    public boolean record(KubernetesClient client, HasMetadata resource, boolean warning, String reason, String text) {
        String message = publishable(text);
        LOG.info("{}", message);
        ObjectMeta metadata = resource.getMetadata();
        String now = clock.instant().truncatedTo(ChronoUnit.SECONDS).toString();
        try {
            client.resource(new EventBuilder()
                            .withNewMetadata()
                            .withNamespace(requireNonNullElse(metadata.getNamespace(), "default"))
                            .withGenerateName(resource.getSingular() + "-")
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
                            .build())
                    .create();
            return true;
        } catch (KubernetesClientException e) {
            LOG.debug("Cannot record an Event: {}", Problem.explain(e));
            return false;
        }
    }
}
