package io.hostplane.bmac;

import static io.hostplane.testing.Waiting.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.bmac.report.HostPhase;
import io.hostplane.bmac.resource.MetadataKeys;
import java.util.List;
import java.util.stream.Stream;

/** A host's whole life, as what the others do at each step, and what the service must then make of it. */
final class Life {
    record Chapter(Runnable others, Runnable outcome) {}

    private final Hub hub;
    private final Rack rack;
    private final String name;
    private final String mac;
    private final boolean converged;
    private final Rack.Thing host;
    private final Rack.Thing agent;

    /** The rack must have the cluster {@code c}. */
    Life(Hub hub, Rack rack, int number, boolean converged) {
        this.hub = hub;
        this.rack = rack;
        this.name = "%s-%02d".formatted(rack.namespace, number);
        this.mac = "00:00:5e:00:53:%02d".formatted(number);
        this.converged = converged;
        this.host = rack.host(name);
        this.agent = rack.agent(name + "-agent");
    }

    String name() {
        return name;
    }

    List<Chapter> chapters() {
        return List.of(
                new Chapter(this::register, this::awaitNew),
                new Chapter(() -> host.change(Samples.state("available")), this::awaitBooting),
                new Chapter(this::boot, this::awaitMatched),
                new Chapter(() -> host.change(Samples.annotation(MetadataKeys.ROLE, "worker")), this::awaitApproved),
                new Chapter(() -> agent.change(Samples.boundTo(rack.namespace, "c")), this::awaitAuthority),
                new Chapter(() -> agent.change(Samples.INSTALLING), this::awaitEnrolled),
                new Chapter(
                        this::reboot,
                        () -> eventually(() -> assertThat(host.annotation(MetadataKeys.DETACHED))
                                .isNotNull())),
                new Chapter(() -> host.change("status: {operationalStatus: detached}"), this::awaitPaused),
                new Chapter(
                        () -> agent.change("spec: {clusterDeploymentName: null}", Samples.UNBINDING),
                        this::awaitUnbound),
                new Chapter(
                        () -> host.change("status: {operationalStatus: OK}", Samples.state("available")),
                        this::awaitBooting),
                new Chapter(
                        () -> agent.change("status: {conditions: [], debugInfo: {state: known-unbound}}"),
                        () -> rack.awaitStep(name, HostPhase.APPROVED)));
    }

    /** All that the service may have written, in terms that are the same for every host. */
    String result() {
        return Stream.of(host, agent, hub.spokesHost(name), hub.spokesMachine("c-" + name))
                .map(Rack.Thing::get)
                .map(object -> List.of(
                                object.at("/metadata/labels"),
                                object.at("/metadata/annotations"),
                                object.at("/metadata/finalizers"),
                                object.get("spec"))
                        .toString())
                .collect(joining("\n"))
                .replace(name, "<name>")
                .replace(mac, "<mac>");
    }

    private void register() {
        rack.create(Samples.host(
                name,
                mac,
                Samples.state("registering"),
                Samples.annotation(MetadataKeys.ROLE, "wroker"),
                "spec: {rootDeviceHints: {rotational: false}, taints: [{key: a, effect: NoSchedule}]}"));
    }

    private void awaitNew() {
        awaitAt(converged ? HostPhase.BOOTING : HostPhase.NEW);
        host.await("/spec/automatedCleaningMode", "disabled");
        assertThat(host.text("/metadata/finalizers/0")).isEqualTo(MetadataKeys.FINALIZER);
    }

    private void awaitBooting() {
        host.await(
                converged ? "/spec/customDeploy/method" : "/spec/image/url",
                converged ? "start_assisted_install" : Samples.ISO);
        awaitAt(HostPhase.BOOTING);
    }

    private void boot() {
        host.change(Samples.state(converged ? "provisioning" : "provisioned"));
        rack.create(Samples.agent(name + "-agent", mac));
    }

    private void awaitMatched() {
        awaitAt(HostPhase.MATCHED);
        rack.awaitProblem(name, "InvalidAnnotation", MetadataKeys.ROLE, "'wroker'");
        assertThat(agent.text("/spec/approved")).isEqualTo("false");
    }

    private void awaitApproved() {
        rack.awaitStep(name, HostPhase.APPROVED);
        assertThat(agent.get().get("spec"))
                .isEqualTo(Samples.yaml("{approved: true, role: worker, installation_disk_id: ssd}"));
        assertThat(host.annotation(MetadataKeys.HARDWARE) == null).isEqualTo(converged);
    }

    private void awaitAuthority() {
        eventually(() -> assertThat(Samples.authoritiesIn(agent.text("/spec/ignitionConfigOverrides")))
                .containsExactly(Hub.AUTHORITY));
    }

    private void awaitEnrolled() {
        rack.awaitStep(name, HostPhase.ENROLLED);
        assertThat(hub.spokesHost(name).text("/spec/consumerRef/name")).isEqualTo("c-" + name);
        assertThat(hub.spokesHost(name).annotation(MetadataKeys.HARDWARE)).contains(mac);
        Rack.Thing machine = hub.spokesMachine("c-" + name);
        assertThat(machine.annotation("metal3.io/BareMetalHost")).isEqualTo(Hub.MACHINE_API + "/" + name);
        assertThat(machine.get().at("/spec/providerSpec/value/image")).isEqualTo(Samples.yaml(Hub.MASTER_IMAGE));
        assertThat(machine.get().at("/metadata/labels").valueStream().map(JsonNode::asText))
                .containsExactly("c", "worker", "worker");
        assertThat(host.annotation(MetadataKeys.DETACHED)).isNull();
    }

    private void reboot() {
        agent.change(Samples.stage("Rebooting"));
        host.change(Samples.state("provisioned"));
    }

    private void awaitPaused() {
        eventually(() -> assertThat(host.annotation(MetadataKeys.PAUSED)).isNotNull());
        assertThat(Samples.yaml(host.annotation(MetadataKeys.STATUS)))
                .isEqualTo(host.get().get("status"));
    }

    private void awaitUnbound() {
        rack.awaitStep(name, HostPhase.UNBOUND);
        assertThat(host.get().get("spec").fieldNames())
                .toIterable()
                .contains("taints", "description", "bmc")
                .doesNotContain("image", "customDeploy");
        assertThat(host.get().at("/metadata/annotations").fieldNames())
                .toIterable()
                .doesNotContain(MetadataKeys.DETACHED, MetadataKeys.PAUSED, MetadataKeys.ENROLLED);
    }

    private void awaitAt(HostPhase step) {
        eventually(() -> assertThat(rack.row(name).path("step").asText()).isEqualTo(step.toString()));
    }
}
