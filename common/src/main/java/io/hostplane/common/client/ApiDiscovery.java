package io.hostplane.common.client;

import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.APIResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionVersion;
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

    private record Storage(String version, boolean hasConverter) {}

    private final KubernetesClient client;
    private final Map<Class<? extends HasMetadata>, Boolean> served = new ConcurrentHashMap<>();

    /** The keys are the CRDs' names. */
    private final Map<String, Optional<Storage>> storages = new ConcurrentHashMap<>();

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

    /**
     * Whether the kind's CRD stores this version, which can then be read while its conversion webhook is down. A
     * changed answer restarts the controllers, as with {@link #serves}. The service needs the right to get the CRD.
     * The first call throws if that request fails, because a guess could lose data.
     */
    public boolean stores(Class<? extends HasMetadata> kind) {
        return storage(kind)
                .map(storage -> storage.version().equals(HasMetadata.getVersion(kind)))
                .orElse(true);
    }

    /**
     * Whether an object that is written in this kind's version is stored whole. A CRD without a conversion webhook
     * drops the fields that its stored version lacks. The call needs the same right as {@link #stores}.
     */
    public boolean storesWhole(Class<? extends HasMetadata> kind) {
        return stores(kind) || storage(kind).filter(Storage::hasConverter).isPresent();
    }

    /** A counter that grows whenever an answer has changed. */
    public long changes() {
        return changes.get();
    }

    private Optional<Storage> storage(Class<? extends HasMetadata> kind) {
        return storages.computeIfAbsent(HasMetadata.getFullResourceName(kind), this::askStorage);
    }

    private void refresh() {
        storages.forEach(this::refreshStorage);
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

    private void refreshStorage(String crd, Optional<Storage> before) {
        try {
            Optional<Storage> now = askStorage(crd);
            if (!now.equals(before)) {
                LOG.info("The CRD {} has changed its conversion or its stored version", crd);
                storages.put(crd, now);
                changes.incrementAndGet();
            }
        } catch (RuntimeException e) {
            LOG.warn("Cannot ask {} about {}: {}", client.getMasterUrl(), crd, Problem.explain(e));
        }
    }

    private Optional<Storage> askStorage(String crd) {
        return Stream.ofNullable(client.resources(CustomResourceDefinition.class)
                        .withName(crd)
                        .get())
                .map(CustomResourceDefinition::getSpec)
                .flatMap(spec -> spec.getVersions().stream()
                        .filter(CustomResourceDefinitionVersion::getStorage)
                        .map(version -> new Storage(
                                version.getName(), spec.getConversion().getWebhook() != null)))
                .findFirst();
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
