package io.hostplane.testing;

import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.local.Poll;
import io.hostplane.local.management.LocalClients;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** A client that writes numbered Secrets to a guest until it is closed, always with the kubeconfig that is published. */
public final class NumberedWrites implements AutoCloseable {
    private static final String LABEL = "test/writer";
    private static final Duration PACE = Duration.ofMillis(100);

    private final String id = UUID.randomUUID().toString().substring(0, 8);
    private final Supplier<String> kubeconfig;
    private final List<String> acknowledged = new CopyOnWriteArrayList<>();
    private final Thread thread = new Thread(this::write, "numbered-writes");
    private volatile boolean closed;
    private volatile long longestSilence;

    /** Returns once the first is acknowledged. */
    public NumberedWrites(Supplier<String> kubeconfig) {
        this.kubeconfig = kubeconfig;
        thread.setDaemon(true);
        thread.start();
        awaitAnother();
    }

    public List<String> acknowledged() {
        return List.copyOf(acknowledged);
    }

    /** Between two acknowledgements. */
    public Duration longestSilence() {
        return Duration.ofNanos(longestSilence);
    }

    /** Those of its Secrets that the guest has now. Waits for an API server that is restarting. */
    public Set<String> stored() {
        return Waiting.eventuallyGet(this::list);
    }

    private Set<String> list() {
        try (KubernetesClient guest = LocalClients.open(kubeconfig.get(), "test")) {
            return guest.secrets().inNamespace("default").withLabel(LABEL, id).list().getItems().stream()
                    .map(secret -> secret.getMetadata().getName())
                    .collect(toSet());
        }
    }

    /** Shows that the guest takes writes again, and has all that it has acknowledged. */
    public void assertNoneLost() {
        awaitAnother();
        List<String> lost = new ArrayList<>(acknowledged);
        lost.removeAll(stored());
        assertEquals(List.of(), lost, "Acknowledged, and lost");
    }

    @Override
    public void close() {
        closed = true;
        Waiting.eventually(() -> assertFalse(thread.isAlive()));
    }

    private void awaitAnother() {
        int count = acknowledged.size();
        Waiting.eventually(() -> assertTrue(acknowledged.size() > count, "The guest takes no write"));
    }

    private void write() {
        long last = 0;
        for (int number = 0; !closed; ) {
            try (KubernetesClient guest = impatient()) {
                while (!closed) {
                    String name = id + "-" + number++;
                    guest.resource(new SecretBuilder()
                                    .withNewMetadata()
                                    .withNamespace("default")
                                    .withName(name)
                                    .addToLabels(LABEL, id)
                                    .endMetadata()
                                    .build())
                            .create();
                    long now = System.nanoTime();
                    longestSilence = acknowledged.isEmpty() ? 0 : Math.max(longestSilence, now - last);
                    last = now;
                    acknowledged.add(name);
                    Poll.pause(PACE);
                }
            } catch (KubernetesClientException e) {
                Poll.pause(PACE.multipliedBy(2));
            }
        }
    }

    private KubernetesClient impatient() {
        Config config = Config.fromKubeconfig(kubeconfig.get());
        config.setHttpsProxy(null);
        config.setHttp2Disable(true);
        config.setRequestRetryBackoffLimit(0);
        config.setConnectionTimeout(1000);
        config.setRequestTimeout(2000);
        return new KubernetesClientBuilder().withConfig(config).build();
    }
}
