package io.hostplane.common.controller;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Namespace;
import io.hostplane.common.SampleService;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.WithApiServer;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

@WithApiServer
class StartedControllerTest {
    private static final class Cache extends AbstractEventSource<Cache, Namespace> {
        final CompletableFuture<Void> stopped = new CompletableFuture<>();
        private final Runnable fill;

        Cache(String name, Runnable fill) {
            super(Cache.class, name);
            this.fill = fill;
        }

        @Override
        public void start() {
            fill.run();
        }

        @Override
        public void stop() {
            stopped.complete(null);
        }

        @Override
        public Set<Cache> getSecondaryResources(Namespace primary) {
            return Set.of();
        }
    }

    @ControllerConfiguration(name = "namespaces")
    private record Counting(AtomicInteger passes, List<EventSource<?, Namespace>> caches)
            implements Reconciler<Namespace> {
        @Override
        public List<EventSource<?, Namespace>> prepareEventSources(EventSourceContext<Namespace> context) {
            return caches;
        }

        @Override
        public UpdateControl<Namespace> reconcile(Namespace namespace, Context<Namespace> context) {
            passes.incrementAndGet();
            return UpdateControl.noUpdate();
        }
    }

    private final AtomicInteger passes = new AtomicInteger();
    private final Cache sound = new Cache("sound", () -> {});

    @Test
    void aServiceThatIsStoppedWhileACacheFillsRunsNoPass(ApiServer server) {
        CompletableFuture<Void> filling = new CompletableFuture<>();
        Cache slow = new Cache("slow", () -> {
            filling.complete(null);
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        try (SampleService ignored = new SampleService(
                "interrupted", server.kubeconfig(), List.of(new Counting(passes, List.of(sound, slow))))) {
            eventually(() -> assertThat(filling).isDone());
        }

        assertThat(passes).hasValue(0);
        assertThat(sound.stopped).isDone();
    }

    @Test
    void whenOneCacheCannotStartTheOthersAreStopped(ApiServer server) {
        Cache broken = new Cache("broken", () -> {
            throw new IllegalStateException("no list");
        });
        try (SampleService service = new SampleService(
                "broken", server.kubeconfig(), List.of(new Counting(passes, List.of(sound, broken))))) {
            eventually(() -> assertThat(service.actuator().readiness()).contains("cannot start", "no list"));

            assertThat(sound.stopped).isDone();
            assertThat(passes).hasValue(0);
        }
    }
}
