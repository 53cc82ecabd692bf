package io.hostplane.common.reference;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceList;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.Watch;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.fabric8.kubernetes.client.dsl.AnyNamespaceOperation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.hostplane.common.client.ManagementClients;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells which objects of one kind change, in all namespaces, without receiving their content or listing them. */
final class MetadataWatch implements Watcher<GenericKubernetesResource> {
    private static final Logger LOG = LoggerFactory.getLogger(MetadataWatch.class);
    private static final Executor AFTER_A_PAUSE = CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS);

    private final AnyNamespaceOperation<
                    GenericKubernetesResource, GenericKubernetesResourceList, Resource<GenericKubernetesResource>>
            objects;
    private final Consumer<ResourceID> onChange;
    private final Runnable onGap;
    private volatile boolean stopped;
    private volatile @Nullable Watch watch;

    /** The second callback runs after a gap in the watch, in which changes may have been missed. */
    MetadataWatch(
            KubernetesClient client, Class<? extends HasMetadata> kind, Consumer<ResourceID> onChange, Runnable onGap) {
        this.objects = ManagementClients.metadataOnly(client)
                .genericKubernetesResources(ResourceDefinitionContext.fromResourceType(kind))
                .inAnyNamespace();
        this.onChange = onChange;
        this.onGap = onGap;
    }

    void start() {
        // A list of one is the cheapest way to learn the present version.
        String now = objects.list(new ListOptionsBuilder().withLimit(1L).build())
                .getMetadata()
                .getResourceVersion();
        watch = objects.watch(new ListOptionsBuilder().withResourceVersion(now).build(), this);
        if (stopped) {
            stop();
        }
    }

    void stop() {
        stopped = true;
        Watch current = watch;
        if (current != null) {
            current.close();
        }
    }

    @Override
    public void eventReceived(Action action, GenericKubernetesResource object) {
        onChange.accept(ResourceID.fromResource(object));
    }

    @Override
    public boolean reconnecting() {
        return true;
    }

    @Override
    public void onClose(WatcherException cause) {
        AFTER_A_PAUSE.execute(this::resume);
    }

    private void resume() {
        if (stopped) {
            return;
        }
        try {
            start();
            onGap.run();
        } catch (RuntimeException e) {
            LOG.warn("Cannot resume a watch: {}", Problem.explain(e));
            AFTER_A_PAUSE.execute(this::resume);
        }
    }
}
