package io.hostplane.bmac.report;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventList;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.status.Events;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Holds each host's progress as of its last reconciliation, and records each change as an Event. */
@Component
public final class HostStatusRegistry {
    private static final long PAGE = 500;

    record Entry(String namespace, String name, Optional<String> agent, HostProgress progress) {}

    private final KubernetesClient client;
    private final ServiceIdentity identity;
    private final Events events;
    private final Map<String, Entry> entries = new ConcurrentSkipListMap<>();

    /** The message of each host's last Event, by its UID. */
    private final Map<String, String> announced = new ConcurrentHashMap<>();

    HostStatusRegistry(KubernetesClient client, ServiceIdentity identity, Clock clock) {
        this.client = client;
        this.identity = identity;
        this.events = new Events(clock, identity);
    }

    /** Reads the Events of earlier leaders, so that a restart does not repeat them. */
    public void loadAnnounced() {
        Map<String, Long> versions = new HashMap<>();
        String next = null;
        do {
            EventList page = client.v1()
                    .events()
                    .inAnyNamespace()
                    .list(new ListOptionsBuilder()
                            .withFieldSelector("source=" + identity.name())
                            .withLimit(PAGE)
                            .withContinue(next)
                            .build());
            for (Event event : page.getItems()) {
                String host = requireNonNullElse(event.getInvolvedObject().getUid(), "");
                long version = Long.parseLong(event.getMetadata().getResourceVersion());
                if (versions.merge(host, version, Math::max) == version) {
                    announced.put(host, requireNonNullElse(event.getMessage(), ""));
                }
            }
            next = page.getMetadata().getContinue();
        } while (next != null && !next.isEmpty());
    }

    public void post(HasMetadata host, Optional<String> agent, HostProgress progress) {
        ObjectMeta metadata = host.getMetadata();
        entries.put(Metadata.key(host), new Entry(metadata.getNamespace(), metadata.getName(), agent, progress));
        String message = progress.message();
        if (!message.equals(announced.get(metadata.getUid()))
                && events.record(client, host, !progress.problems().isEmpty(), progress.reason(), message)) {
            announced.put(metadata.getUid(), message);
        }
    }

    public void remove(HasMetadata host) {
        entries.remove(Metadata.key(host));
        announced.remove(host.getMetadata().getUid());
    }

    public void clear() {
        entries.clear();
        announced.clear();
    }

    /** All entries, sorted by namespace and name. */
    Stream<Entry> entries() {
        return entries.values().stream();
    }
}
