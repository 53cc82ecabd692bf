package io.hostplane.bmac;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.bmac.report.HostPhase;
import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.InfraEnv;
import io.hostplane.bmac.resource.MetadataKeys;
import io.hostplane.bmac.resource.PreprovisioningImage;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.ServiceUnderTest;
import io.hostplane.testing.fault.ApiProxy;
import io.hostplane.testing.fault.Fate;
import io.hostplane.testing.fault.FaultyProxy;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The service as other projects come and go. It disturbs a whole API server, and so has its own. */
@Lengthy
class OtherControllersTest {
    @Test
    void itWaitsForItsCrdsAndItsAgentsAndStandsDownWhileTheOriginalWrites() {
        try (ApiServer server = ApiServer.start();
                ApiProxy proxy = new ApiProxy(server, Hub.SERVICE);
                ServiceUnderTest service = new ServiceUnderTest(
                        server,
                        Hub.SERVICE,
                        BmacApplication.class,
                        "--hostplane.kubernetes.kubeconfig=" + proxy.kubeconfig(),
                        "--hostplane.kubernetes.discovery-interval=500ms",
                        "--hostplane.bmac.converged-flow=true",
                        "--hostplane.bmac.original-quiet-period=5s")) {
            Actuator actuator = service.actuator();
            AuditLog audit = server.audit();
            awaitReady(actuator, "waiting for the API server to serve baremetalhosts.metal3.io");
            server.install(BareMetalHost.class, "baremetal");
            awaitReady(actuator, "to serve agents.agent-install.openshift.io, infraenvs");

            proxy.follow(request -> request.target().contains("/agents?")
                    ? Fate.status(HttpURLConnection.HTTP_BAD_REQUEST)
                    : new Fate.Relayed(request));
            server.installSchemaless(PreprovisioningImage.class);
            server.install("baremetal", List.of(Agent.class, InfraEnv.class));
            Rack rack = new Rack(server, service::actuator);
            rack.create(Samples.infraEnv());
            Rack.Thing host = rack.create(Samples.host("h", Samples.MAC));
            Rack.Thing agent = rack.create(Samples.agent("a", Samples.MAC));
            String ready = "status: {conditions: [{type: Ready, status: '%s', reason: %s}]}";
            Rack.Thing image = rack.create(
                    Samples.yaml("{apiVersion: metal3.io/v1alpha1, kind: PreprovisioningImage, metadata: {name: h}, %s}"
                            .formatted(ready.formatted("True", "ImageSuccess"))));
            // Agents that cannot be listed are not taken for none.
            eventually(() -> assertThat(actuator.readiness()).contains("cannot start"));
            assertThat(host.resource().require().getFinalizers()).isEmpty();
            proxy.follow(FaultyProxy.Rule.NO_FAULT);

            rack.awaitStep("h", HostPhase.NEW);
            image.change(ready.formatted("False", "InfraEnvAvailable"));
            throughout(
                    Duration.ofMillis(500),
                    () -> assertThat(host.text("/spec/customDeploy")).isNull());
            image.change(ready.formatted("True", "InfraEnvAvailable"));
            agent.await("/spec/approved", "true");

            assertThatAFailedLookupIsRetried(proxy, rack);

            // Its other controllers write Agents, and that is no reason to stop.
            asOriginal(agent, "metadata: {labels: {inventory.agent-install.openshift.io/cpu: x86}}");
            host.change(Samples.annotation(MetadataKeys.HOSTNAME, "first"));
            agent.await("/spec/hostname", "first");
            assertThat(rack.events("a")).isEmpty();

            asOriginal(host, Samples.annotation(MetadataKeys.HOSTNAME, "second"));
            Instant seen = Instant.parse(host.get()
                    .at("/metadata/managedFields")
                    .valueStream()
                    .filter(entry -> entry.path("manager").asText().equals(MetadataKeys.ORIGINAL_MANAGER))
                    .findFirst()
                    .orElseThrow()
                    .path("time")
                    .asText());
            awaitStandDown(rack, "h");
            agent.await("/spec/hostname", "second");
            assertThat(Instant.now())
                    .as("It writes again only after the quiet period")
                    .isAfter(seen.plusSeconds(5));

            asOriginal(agent, "metadata: {labels: {%s: other}}".formatted(MetadataKeys.HOST));
            awaitStandDown(rack, "a");
            assertThat(audit.forbidden(Hub.USER_AGENT)).isEmpty();
        }
    }

    /** The lookup fails more often than events bring a reconciliation, so only a retry finds the Secret. */
    private static void assertThatAFailedLookupIsRetried(ApiProxy proxy, Rack rack) {
        rack.keepSecret("bmc", Map.of("username", "root", "password", "secret"));
        AtomicInteger lookups = new AtomicInteger();
        proxy.follow(request -> request.target().endsWith("/secrets/bmc") && lookups.incrementAndGet() <= 3
                ? Fate.status(HttpURLConnection.HTTP_BAD_REQUEST)
                : new Fate.Relayed(request));

        rack.host("h").change(Samples.annotation(MetadataKeys.CREATE_FENCING_SECRET, "true"));

        rack.agent("a").await("/spec/fencingCredentialsSecretRef", "a-fencing-credentials");
        assertThat(lookups).hasValueGreaterThan(3);
        assertThat(rack.events("h")).noneMatch(event -> event.getReason().equals("SecretNotFound"));
    }

    private static void awaitReady(Actuator actuator, String words) {
        eventually(() -> {
            assertThat(actuator.readiness()).contains(words);
            assertThat(actuator.isReady()).isTrue();
        });
    }

    private static void awaitStandDown(Rack rack, String object) {
        eventually(() -> assertThat(rack.events(object))
                .anyMatch(event -> event.getReason().equals("StandingDown")
                        && event.getMessage().contains("ENABLE_METAL3=false")));
    }

    private static void asOriginal(Rack.Thing object, String change) {
        object.resource()
                .patch(
                        new PatchContext.Builder()
                                .withPatchType(PatchType.JSON_MERGE)
                                .withFieldManager(MetadataKeys.ORIGINAL_MANAGER)
                                .build(),
                        Samples.yaml(change).toString());
    }
}
