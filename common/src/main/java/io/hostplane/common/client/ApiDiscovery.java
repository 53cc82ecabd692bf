package io.hostplane.common.client;

import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.APIResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.Threads;
import io.hostplane.common.status.Problem;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Knows which APIs the management cluster serves, and notices when one that was asked about comes or goes. */
public final class ApiDiscovery implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ApiDiscovery.class);

    private final KubernetesClient client;
    private final Map<Class<? extends HasMetadata>, Boolean> served = new ConcurrentHashMap<>();
    private final AtomicLong changes = new AtomicLong();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Threads.daemons("api-discovery"));

    @SuppressWarnings("FutureReturnValueIgnored") // refresh throws nothing, and close ends it.
    ApiDiscovery(KubernetesClient client, Duration interval) {
        this.client = client;
        timer.scheduleWithFixedDelay(this::refresh, interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
    }

    /**
     * Whether the kind is served. Only the first question about a kind makes a request. When an answer changes, every
     * controller is started again, so {@code prepareEventSources} may depend on it.
     */
    public boolean serves(Class<? extends HasMetadata> kind) {
        return served.computeIfAbsent(
                kind, unknown -> ask(kind, new HashMap<>()).orElse(false));
    }

    /** Grows whenever an answer has changed. */
    public long changes() {
        return changes.get();
    }

    private void refresh() {
        Map<String, Set<String>> answers = new HashMap<>();
        served.forEach((kind, before) -> ask(kind, answers)
                .filter(now -> !now.equals(before))
                .ifPresent(now -> {
                    LOG.info(
                            "The API {} is {}",
                            HasMetadata.getFullResourceName(kind),
                            now ? "now served" : "no longer served");
                    served.put(kind, now);
                    changes.incrementAndGet();
                }));
    }

    /** Empty when the API server gave no answer, which says nothing about the API. */
    private Optional<Boolean> ask(Class<? extends HasMetadata> kind, Map<String, Set<String>> answersByVersion) {
        try {
            return Optional.of(answersByVersion
                    .computeIfAbsent(
                            HasMetadata.getApiVersion(kind),
                            version -> Stream.ofNullable(client.getApiResources(version))
                                    .flatMap(list -> list.getResources().stream())
                                    .map(APIResource::getName)
                                    .collect(toSet()))
                    .contains(HasMetadata.getPlural(kind)));
        } catch (RuntimeException e) {
            LOG.warn(
                    "Cannot ask {} about {}: {}",
                    client.getMasterUrl(),
                    HasMetadata.getFullResourceName(kind),
                    Problem.explain(e));
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
