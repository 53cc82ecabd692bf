package io.hostplane.common.controller;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.SampleService;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.WithApiServer;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

@WithApiServer
class ReconcileExecutorTest {
    @Test
    void aChangeToAKnownResourceDoesNotWaitForNewOnes(ApiServer server) {
        KubernetesClient client = server.client();
        String namespace = server.newNamespace();
        NodePool known = SampleService.pool(namespace, "known");
        NodePool slow = SampleService.pool(namespace, "slow");
        client.resource(known).create();
        client.resource(known)
                .subresource("status")
                .patch(PatchContext.of(PatchType.JSON_MERGE), "{\"status\":{\"replicas\":1}}");
        Queue<String> passes = new ConcurrentLinkedQueue<>();
        CompletableFuture<Void> released = new CompletableFuture<>();

        try (SampleService service =
                new SampleService("workers", server.kubeconfig(), "hostplane.controller.workers=1")) {
            service.onPass(
                    known,
                    (pool, context) ->
                            passes.add(Metadata.annotation(pool, "touched").orElse("")));
            service.onPass(slow, (pool, context) -> {
                passes.add("slow");
                released.join();
            });
            client.resource(slow).create();
            eventually(() -> assertThat(passes).contains("slow"));

            SampleService.touch(client, known, "changed");

            eventually(() -> assertThat(passes).contains("changed"));
            released.complete(null);
        }
    }
}
