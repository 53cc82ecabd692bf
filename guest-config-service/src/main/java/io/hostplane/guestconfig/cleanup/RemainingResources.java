package io.hostplane.guestconfig.cleanup;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.common.remote.ObjectName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** The objects that one clean-up task waits for. It counts all of them, and names the first few. */
public final class RemainingResources {
    private static final int NAMED = 5;

    /** The next reconciliation deletes the rest, so that a large guest does not hold a worker for long. */
    private static final Duration TIME_TO_DELETE = Duration.ofSeconds(15);

    private final long deadline = System.nanoTime() + TIME_TO_DELETE.toNanos();
    private final List<String> named = new ArrayList<>();
    private int count;
    private @Nullable KubernetesClientException refusal;

    public void add(JsonNode object) {
        String finalizers = object.at("/metadata/finalizers")
                .valueStream()
                .map(JsonNode::asText)
                .collect(joining(" "));
        add(ObjectName.of(object) + (finalizers.isEmpty() ? "" : " held by " + finalizers));
    }

    /** Records an object and deletes it. A refused deletion does not hold up the others. */
    public void add(JsonNode object, Consumer<JsonNode> removal) {
        add(object);
        try {
            if (System.nanoTime() - deadline < 0) {
                removal.accept(object);
            }
        } catch (KubernetesClientException e) {
            refusal = requireNonNullElse(refusal, e);
        }
    }

    public void add(String description) {
        if (count++ < NAMED) {
            named.add(StringUtils.truncate(description, 200));
        }
    }

    void throwIfRefused() {
        if (refusal != null) {
            throw refusal;
        }
    }

    boolean isEmpty() {
        return count == 0;
    }

    @Override
    public String toString() {
        return String.join(", ", named) + (count > NAMED ? " and %d more".formatted(count - NAMED) : "");
    }
}
