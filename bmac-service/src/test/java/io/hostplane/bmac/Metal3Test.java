package io.hostplane.bmac;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Event;
import io.hostplane.bmac.report.HostPhase;
import io.hostplane.bmac.resource.MetadataKeys;
import io.hostplane.common.remote.Json;
import io.hostplane.local.management.ManifestReader;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Programs;
import io.hostplane.testing.Recreation;
import io.hostplane.testing.ServiceUnderTest;
import io.hostplane.testing.Workspace;
import io.hostplane.testing.pod.DeploymentProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The example's rack beside the real metal3, whose webhook concerns a whole API server. The tests play assisted-service. */
class Metal3Test {
    private static final String NAME = "worker-0";
    private static final String MAC = "00:00:5e:00:53:01";
    private static final String STATE = "/status/provisioning/state";
    private static final String BOOTED_IMAGE = "/status/provisioning/image/url";
    private static final String NEW_ISO = "https://images.test/new.iso";
    private static final String WAITING = "status: {conditions: [], progress: null, debugInfo: {state: known-unbound}}";

    private static ApiServer server;
    private static DeploymentProcess metal3;

    private ServiceUnderTest service;
    private AuditLog audit;
    private Rack rack;
    private Rack.Thing host;
    private Rack.Thing infraEnv;
    private ObjectNode credentials;

    @BeforeEach
    void startOnce() {
        Programs.require(Metal3.PROGRAM);
        if (server == null) {
            server = ApiServer.start();
            Hub.installCrds(server);
            metal3 = Metal3.start(server);
        }
        audit = server.audit();
    }

    @AfterEach
    void nobodyWasRefused() {
        if (service != null) {
            service.close();
            metal3.assertRunning();
            assertThat(audit.forbidden(Hub.USER_AGENT)).isEmpty();
            assertThat(audit.forbidden(Metal3.PROGRAM)).isEmpty();
        }
    }

    @AfterAll
    static void stop() {
        Optional.ofNullable(metal3).ifPresent(DeploymentProcess::close);
        Optional.ofNullable(server).ifPresent(ApiServer::close);
    }

    @Test
    void aClassicHostIsBootedDetachedRestoredGivenBackAndForgotten() {
        applyExample(false, "{}");
        awaitBooted(Samples.ISO);
        Rack.Thing agent = reportAgent();
        awaitMetal3(() -> assertThat(host.text("/status/hardware/hostname")).isEqualTo("worker-0.example.com"));
        eventually(() -> assertThat(host.annotation(MetadataKeys.HARDWARE)).isNull());
        assertAtRest();

        infraEnv.change("status: {isoDownloadURL: '%s'}".formatted(NEW_ISO));
        awaitBooted(NEW_ISO);

        agent.change(Samples.stage("Done"));
        awaitPaused();
        assertAtRest();

        restore();

        long deprovisioned = count("DeprovisionComplete");
        agent.change(Samples.UNBINDING);
        awaitMetal3(() -> assertThat(count("DeprovisionComplete")).isGreaterThan(deprovisioned));
        awaitBooted(NEW_ISO);
        agent.change(WAITING);
        rack.awaitStep(NAME, HostPhase.APPROVED);

        agent.change(Samples.stage("Done"));
        awaitPaused();
        List<String> before = disturbances();
        delete();
        assertThat(disturbances()).as("Its node runs on").isEqualTo(before);
        assertThat(agent.exists()).isTrue();
    }

    @Test
    void aConvergedHostIsDeployedGivenBackAndPoweredOffAsItGoesWithItsAgent() {
        applyExample(true, Samples.annotation(MetadataKeys.REMOVE_ON_DELETE, "true"));
        Rack.Thing agent = reportAgent();
        awaitPaused();
        assertThat(host.text("/status/provisioning/customDeploy/method")).isEqualTo("start_assisted_install");
        assertThat(host.annotation(MetadataKeys.DETACHED)).isEqualTo("{\"deleteAction\":\"delay\"}");
        assertAtRest();

        restore();

        agent.change(Samples.UNBINDING);
        awaitMetal3(() -> assertThat(count("DeprovisionComplete")).isPositive());
        agent.change(WAITING);
        awaitPaused();

        int printed = metal3.output().length();
        delete();
        assertThat(agent.exists()).isFalse();
        assertThat(metal3.output().substring(printed)).contains("\"provisioningState\":\"powering off before delete\"");
    }

    @Test
    void aHostThatAsksForInspectionIsInspectedAndServed() {
        applyExample(
                false,
                "{metadata: {annotations: {%s: null}}, spec: {inspectionMode: agent}}".formatted(MetadataKeys.INSPECT));

        awaitBooted(Samples.ISO);
        reportAgent();

        assertThat(count("InspectionComplete")).isPositive();
        assertThatThrownBy(() -> host.change("spec: {rootDeviceHints: {deviceName: %s}}".formatted(Samples.HDD)))
                .as("The manual says that a by-id link is refused")
                .hasMessageContaining("/dev/disk/by-path/");
        delete();
    }

    private void applyExample(boolean converged, String hostChange) {
        service = new ServiceUnderTest(
                server, Hub.SERVICE, BmacApplication.class, "--hostplane.bmac.converged-flow=" + converged);
        rack = new Rack(server, service::actuator);
        List<ObjectNode> objects =
                ManifestReader.read(Workspace.checkout().resolve("examples/bare-metal/rack.yaml")).stream()
                        .map(object -> (ObjectNode) Json.tree(object))
                        .toList();
        objects.forEach(object -> object.withObject("/metadata").remove("namespace"));
        infraEnv = rack.create(objects.get(0))
                .change(Json.object()
                        .set("status", Samples.infraEnv().get("status"))
                        .toString());
        credentials = objects.get(1);
        rack.create(credentials);
        ObjectNode manifest = objects.get(2);
        manifest.withObject("/spec/bmc").put("address", "redfish-virtualmedia://127.0.0.1/redfish/v1/Systems/1");
        Examples.merge(manifest, hostChange);
        // The webhook may not answer yet.
        eventually(() -> host = rack.create(manifest));
    }

    private Rack.Thing reportAgent() {
        Rack.Thing agent = rack.create(Samples.agent("a", MAC));
        agent.await("/spec/approved", "true");
        assertThat(agent.text("/spec/hostname")).isEqualTo("worker-0.example.com");
        assertThat(agent.text("/spec/installation_disk_id")).isEqualTo("ssd");
        assertThat(agent.text("/metadata/labels/pool")).isEqualTo("metal");
        return agent;
    }

    /** A backup holds no status. metal3 must take it from our copy, and leave the running machine alone. */
    private void restore() {
        List<String> before = disturbances();
        ObjectNode backup = host.get();
        backup.withObject("/metadata").retain("name", "labels", "annotations");
        ObjectNode status = (ObjectNode) backup.remove("status");
        // With that annotation, the deletion that stands for the hub's loss would remove the node.
        host.change(Samples.annotation(MetadataKeys.REMOVE_ON_DELETE, null));
        eventually(() -> assertThat(host.annotation(MetadataKeys.DETACHED)).doesNotContain("delay"));

        Recreation.atOnce(host.resource(), () -> {
            // The host owns its BMC's Secret, which therefore goes too.
            Recreation.atOnce(rack.secret(NAME + "-bmc").resource(), () -> rack.create(credentials));
            rack.create(backup);
        });

        host.await(STATE, "provisioned");
        awaitPaused();
        assertThat(host.get().at("/status/provisioning")).isEqualTo(status.get("provisioning"));
        assertThat(host.resource().require().getFinalizers()).contains(MetadataKeys.FINALIZER);
        assertThat(disturbances()).isEqualTo(before);
        assertAtRest();
    }

    private void delete() {
        host.resource().delete();
        awaitMetal3(() -> assertThat(host.exists()).isFalse());
    }

    private void awaitBooted(String iso) {
        awaitMetal3(() -> assertThat(List.of(host.text(STATE), host.text(BOOTED_IMAGE), host.text("/status/poweredOn")))
                .containsExactly("provisioned", iso, "true"));
    }

    private void awaitPaused() {
        awaitMetal3(() -> assertThat(host.annotation(MetadataKeys.PAUSED)).isNotNull());
        assertThat(host.text("/status/operationalStatus")).isEqualTo("detached");
    }

    /** Its test mode sleeps for 10 s between steps, unless the host changes. */
    private void awaitMetal3(ThrowingRunnable assertions) {
        eventually(() -> {
            if (host.exists()) {
                host.change(Samples.annotation(
                        "example.com/second", String.valueOf(Instant.now().getEpochSecond())));
            }
            assertions.run();
        });
    }

    /** Once their last writes are over, neither controller writes. In a fight there is no such time. */
    private void assertAtRest() {
        eventually(() -> {
            AuditLog sinceNow = server.audit();
            throughout(
                    Duration.ofSeconds(3),
                    () -> assertThat(Stream.of(Hub.USER_AGENT, Metal3.PROGRAM)
                                    .flatMap(agent -> sinceNow.writes(agent).stream()))
                            .isEmpty());
        });
        assertThat(rack.row(NAME).path("problems")).isEmpty();
    }

    /** What metal3 has done that would end a running node. */
    private List<String> disturbances() {
        return reasons()
                .filter(reason -> reason.matches("PowerOff|Deprovision.*|Provisioning.*"))
                .toList();
    }

    private long count(String reason) {
        return reasons().filter(reason::equals).count();
    }

    private Stream<String> reasons() {
        return rack.events(NAME).stream()
                .filter(event -> !event.getSource().getComponent().startsWith(Hub.USER_AGENT))
                .map(Event::getReason);
    }
}
