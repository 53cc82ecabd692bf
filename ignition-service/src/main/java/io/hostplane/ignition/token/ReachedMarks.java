package io.hostplane.ignition.token;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.BootNames;
import io.hostplane.common.Threads;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.client.KubernetesProperties;
import io.hostplane.common.client.ManagementClients;
import io.hostplane.common.status.Problem;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Marks a token Secret when its payload is first served. Any replica may serve a payload, so a standby writes the mark too. */
@Component
public final class ReachedMarks implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ReachedMarks.class);

    /** The pause before another attempt. It also gives the cache time to show a success. */
    private static final Duration PAUSE = Duration.ofSeconds(10);

    private final BootObjects objects;
    private final KubernetesClient client;
    private final Set<String> underWay = ConcurrentHashMap.newKeySet();
    private final ScheduledThreadPoolExecutor writer = new ScheduledThreadPoolExecutor(
            1, Threads.daemons("reached-marks"), new ThreadPoolExecutor.DiscardPolicy());

    ReachedMarks(BootObjects objects, ManagementClients clients, KubernetesProperties properties) {
        this.objects = objects;
        this.client = clients.impatient(properties.requestTimeout());
        // Tomcat would take a thread that a request starts for a leak.
        writer.prestartCoreThread();
    }

    /** Returns at once, and writes the mark in the background. */
    public void mark(TokenSecret token) {
        if (!isMarked(token.secret()) && underWay.add(token.uid())) {
            writer.execute(() -> writeUntilSeen(token));
        }
    }

    @Override
    public void close() {
        writer.shutdownNow();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It throws nothing, and close ends it.
    private void writeUntilSeen(TokenSecret token) {
        Optional<Secret> unmarked = objects.secret(
                        token.namespace(), token.secret().getMetadata().getName())
                .filter(secret -> secret.getMetadata().getUid().equals(token.uid()) && !isMarked(secret));
        if (unmarked.isEmpty()) {
            underWay.remove(token.uid());
            return;
        }
        try {
            // With the UID, the mark cannot land on a later Secret of the same name.
            MergePatch.send(
                    client,
                    unmarked.get(),
                    Map.of("metadata", Map.of("uid", token.uid(), "annotations", Map.of(BootNames.REACHED, "True"))));
        } catch (RuntimeException e) {
            LOG.warn("Cannot mark {} as reached, and will try again: {}", token, Problem.explain(e));
        }
        writer.schedule(() -> writeUntilSeen(token), PAUSE.toMillis(), TimeUnit.MILLISECONDS);
    }

    private static boolean isMarked(Secret secret) {
        return Metadata.annotation(secret, BootNames.REACHED).isPresent();
    }
}
