package io.hostplane.common.client;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.SampleService;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.StallingProxy;
import io.hostplane.testing.WithApiServer;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.io.IOException;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

@WithApiServer
class WatchesTest {
    private final Queue<String> seen = new ConcurrentLinkedQueue<>();

    /** Records the pool's annotation and the content of the Secret "source" in every pass. */
    private NodePool follow(SampleService service, ApiServer server) {
        NodePool pool = SampleService.pool(server.newNamespace(), "pool");
        ResourceID source = new ResourceID("source", pool.getMetadata().getNamespace());
        service.onPass(pool, (current, context) -> {
            seen.add(Metadata.annotation(current, "touched").orElse("created"));
            ReferencedObjects.read(
                            context,
                            Secret.class,
                            Set.of(
                                    source,
                                    new ResourceID(
                                            "a/../source", source.getNamespace().orElseThrow())))
                    .forEach((id, secret) -> seen.add(
                            id.getName() + "=" + Secrets.text(secret, "key").orElseThrow()));
        });
        server.client().resource(pool).create();
        eventually(() -> assertThat(seen).contains("created"));
        return pool;
    }

    private void editsAreHandled(ApiServer server, NodePool pool, String text) {
        server.client()
                .resource(Secrets.of(pool.getMetadata().getNamespace(), "source", Map.of("key", text)))
                .serverSideApply();
        eventually(() -> assertThat(seen).contains("source=" + text));
        SampleService.touch(server.client(), pool, text);
        eventually(() -> assertThat(seen).contains(text));
    }

    @Test
    void referencedSecretsAreFollowedAndNoOtherIsFetched(ApiServer server) {
        AuditLog audit = server.audit();
        try (SampleService service = new SampleService("references", server.kubeconfig())) {
            NodePool pool = follow(service, server);
            server.client()
                    .resource(Secrets.of(pool.getMetadata().getNamespace(), "unrelated", Map.of()))
                    .create();

            editsAreHandled(server, pool, "first");
            editsAreHandled(server, pool, "second");

            // Once absent, and once for each version.
            assertThat(audit.requests(service.userAgent()))
                    .filteredOn(request -> request.resource().equals("secrets")
                            && request.verb().equals("get"))
                    .extracting(AuditLog.Request::name)
                    .containsExactly("source", "source", "source");
        }
    }

    @Test
    void textThatIsNotAsciiArrivesWhole(ApiServer server) {
        try (SampleService service = new SampleService("unicode", server.kubeconfig())) {
            NodePool pool = follow(service, server);
            AuditLog audit = server.audit();

            editsAreHandled(server, pool, "Zoë, 東京 🚀".repeat(3000));
            editsAreHandled(server, pool, "plain");

            assertThat(audit.requests(service.userAgent()))
                    .as("a broken watch would list again")
                    .noneMatch(request -> request.verb().equals("list"));
        }
    }

    @Test
    void aWatchThatGoesSilentIsOpenedAgain(ApiServer server) throws IOException {
        try (StallingProxy proxy = new StallingProxy(server);
                SampleService service = new SampleService(
                        "silence",
                        proxy.kubeconfig(),
                        "hostplane.kubernetes.watch-silence-limit=2s",
                        "hostplane.kubernetes.request-timeout=2s")) {
            NodePool pool = follow(service, server);

            proxy.stallOpenConnections();

            editsAreHandled(server, pool, "after the stall");
        }
    }

    @Test
    void watchesOutliveARestartOfTheApiServer(ApiServer server) {
        try (SampleService service = new SampleService(
                "restart",
                server.kubeconfig(),
                "hostplane.leader-election.lease-duration=120s",
                "hostplane.leader-election.renew-deadline=100s")) {
            NodePool pool = follow(service, server);

            server.restart();

            editsAreHandled(server, pool, "after the restart");
        }
    }
}
