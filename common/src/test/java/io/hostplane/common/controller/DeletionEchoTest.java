package io.hostplane.common.controller;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.MAP;

import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.SampleService;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.WithApiServer;
import io.javaoperatorsdk.operator.processing.Controller;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.MapAssert;
import org.junit.jupiter.api.Test;

@WithApiServer
class DeletionEchoTest {
    private static MapAssert<Object, Object> assertThatStates(SampleService service) {
        Controller<?> controller =
                service.bean(Controllers.class).all().get(0).running().orElseThrow();
        return assertThat(controller.getEventProcessor()).extracting("resourceStateManager.states", MAP);
    }

    @Test
    void aPassThatOutlivesItsResourceLeavesNothing(ApiServer server) {
        String namespace = server.newNamespace();
        NodePool outlived = SampleService.pool(namespace, "outlived");
        NodePool next = SampleService.pool(namespace, "next");
        ResourceID id = ResourceID.fromResource(outlived);
        CompletableFuture<Void> begun = new CompletableFuture<>();
        CompletableFuture<Void> mayEnd = new CompletableFuture<>();
        CompletableFuture<Void> workerIsFree = new CompletableFuture<>();
        try (SampleService service = new SampleService("echo", server.kubeconfig(), "hostplane.controller.workers=1")) {
            service.onPass(outlived, (pool, context) -> {
                begun.complete(null);
                mayEnd.join();
            });
            service.onPass(next, (pool, context) -> workerIsFree.complete(null));
            service.awaitRunning();
            server.client().resource(outlived).create();
            eventually(() -> assertThat(begun).isDone());

            server.client().resource(outlived).delete();
            eventually(() -> assertThatStates(service).doesNotContainKey(id));
            mayEnd.complete(null);
            server.client().resource(next).create();
            eventually(() -> assertThat(workerIsFree).isDone());

            assertThatStates(service).doesNotContainKey(id).containsKey(ResourceID.fromResource(next));
        }
    }
}
